//! The light and dark themes: their colours, which are named by role, and their sizes and spacing.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Stroke, Style, TextStyle, Theme, vec2};

use super::fonts;
use crate::picture::{CellColours, Colour};

pub const RADIUS: u8 = 6;

pub struct Palette {
    pub panel: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    /// The colour of less important text and outlines.
    pub weak: Color32,
    pub accent: Color32,
    /// The colour of text on a background of `accent`.
    pub on_accent: Color32,
    /// The background of a setting that is switched on.
    pub accent_wash: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The colour of a keyword in the script editor.
    pub keyword: Color32,
    /// The colour of a number or a string in the script editor.
    pub literal: Color32,
    pub cells: CellColours,
}

pub const fn color(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn hex(rgb: u32) -> Color32 {
    color(Colour::hex(rgb))
}

const DARK: Palette = Palette {
    panel: hex(0x17_1a21),
    control: hex(0x24_2934),
    hovered: hex(0x30_3745),
    border: hex(0x2d_333f),
    text: hex(0xf0_f2f6),
    weak: hex(0xa3_abba),
    accent: hex(0x4f_d1b0),
    on_accent: hex(0x04_1712),
    accent_wash: hex(0x25_4743),
    warning: hex(0xf2_b84b),
    error: hex(0xff_8f85),
    keyword: hex(0xc4_a7ff),
    literal: hex(0x8c_c4ff),
    cells: CellColours::DARK,
};

const LIGHT: Palette = Palette {
    panel: hex(0xf6_f7f9),
    control: hex(0xe6_e9ee),
    hovered: hex(0xd8_dde4),
    border: hex(0xd0_d5dd),
    text: hex(0x10_141a),
    weak: hex(0x4c_5565),
    accent: hex(0x0a_735e),
    on_accent: hex(0xff_ffff),
    accent_wash: hex(0xc9_eae1),
    warning: hex(0x99_5500),
    error: hex(0xb3_261e),
    keyword: hex(0x6f_35c8),
    literal: hex(0x0b_55b0),
    cells: CellColours::LIGHT,
};

pub fn palette(ctx: &Context) -> &'static Palette {
    if ctx.theme() == Theme::Dark { &DARK } else { &LIGHT }
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts::definitions());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
    ctx.options_mut(|options| options.quit_shortcuts.clear());
}

fn apply(style: &mut Style, palette: &Palette) {
    for (text_style, size) in [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0)] {
        style.text_styles.insert(text_style, FontId::proportional(size));
    }
    style.text_styles.insert(TextStyle::Heading, fonts::bold(18.0));
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.interact_size.y = 22.0;
    spacing.slider_rail_height = 4.0;
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 340.0;
    // Scroll bars are always visible, since nothing else shows that a short window has more below.
    spacing.scroll.bar_width = 8.0;
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.scroll.active_handle_opacity = 0.3;
    spacing.scroll.interact_handle_opacity = 0.5;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = color(palette.cells.dead);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.accent_wash;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.text_cursor.stroke.color = palette.accent;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.border),
        (&mut widgets.inactive, palette.control, palette.border),
        (&mut widgets.hovered, palette.hovered, palette.border),
        (&mut widgets.active, palette.hovered, palette.accent),
        (&mut widgets.open, palette.hovered, palette.border),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.0, palette.text);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}

/// Returns the frame for a card, such as a control that floats over the canvas.
pub fn card(ctx: &Context) -> Frame {
    let palette = palette(ctx);
    Frame::new().fill(palette.panel).stroke(Stroke::new(1.0, palette.border)).corner_radius(RADIUS + 3).inner_margin(3)
}
