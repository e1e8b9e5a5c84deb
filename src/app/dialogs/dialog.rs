use egui::Context;

use super::choice::ChoiceDialog;
use super::go_to;
use super::help;
use super::marks::MarksDialog;
use super::palette::CommandPalette;
use super::picture::PictureDialog;
use super::rule::RulePicker;
use super::size::SizeDialog;
use crate::app::commands::Controls;
use crate::app::widgets::NoReply;

pub enum Dialog {
    Size(SizeDialog),
    GoTo(String),
    GoToCell(String),
    Stride(String),
    Rule(Box<RulePicker>),
    Palette(CommandPalette),
    Picture(Box<PictureDialog>),
    Choice(ChoiceDialog),
    Marks(MarksDialog),
    Help,
}

impl Dialog {
    /// Tells whether it has closed.
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> bool {
        let reply = match self {
            Self::Size(dialog) => dialog.show(ctx, controls),
            Self::GoTo(typed) => go_to::ask_for_generation(ctx, controls, typed),
            Self::GoToCell(typed) => go_to::ask_for_cell(ctx, controls, typed),
            Self::Stride(typed) => go_to::ask_for_stride(ctx, controls, typed),
            Self::Rule(dialog) => dialog.show(ctx, controls),
            Self::Palette(dialog) => dialog.show(ctx, controls),
            Self::Picture(dialog) => dialog.show(ctx, controls),
            Self::Choice(dialog) => dialog.show(ctx, controls),
            Self::Marks(dialog) => dialog.show(ctx, controls),
            Self::Help => help::show(ctx, controls),
        };
        reply != Err(NoReply::Pending)
    }
}
