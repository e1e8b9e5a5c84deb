use egui::Context;

use super::choice::ChoiceDialog;
use super::go_to::{GoToCellDialog, GoToDialog, StrideDialog};
use super::help;
use super::marks::MarksDialog;
use super::palette::CommandPalette;
use super::picture::PictureDialog;
use super::rule::RulePicker;
use super::size::SizeDialog;
use crate::app::commands::Controls;

pub enum Dialog {
    Size(SizeDialog),
    GoTo(GoToDialog),
    GoToCell(GoToCellDialog),
    Stride(StrideDialog),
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
        match self {
            Self::Size(dialog) => dialog.show(ctx, controls),
            Self::GoTo(dialog) => dialog.show(ctx, controls),
            Self::GoToCell(dialog) => dialog.show(ctx, controls),
            Self::Stride(dialog) => dialog.show(ctx, controls),
            Self::Rule(dialog) => dialog.show(ctx, controls),
            Self::Palette(dialog) => dialog.show(ctx, controls),
            Self::Picture(dialog) => dialog.show(ctx, controls),
            Self::Choice(dialog) => dialog.show(ctx, controls),
            Self::Marks(dialog) => dialog.show(ctx, controls),
            Self::Help => help::show(ctx, controls),
        }
    }
}
