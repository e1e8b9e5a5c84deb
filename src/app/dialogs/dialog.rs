//! Holds whichever modal dialog is open.

use egui::Context;

use super::choice::ChoiceDialog;
use super::help;
use super::keys::KeysDialog;
use super::one_line::OneLine;
use super::palette::CommandPalette;
use super::picture::PictureDialog;
use super::reading::ReadingDialog;
use super::rule::RulePicker;
use super::size::SizeDialog;
use super::state_colour::StateColourDialog;
use super::type_text::TypeTextDialog;
use super::word::WordDialog;
use super::worksheet::WorksheetDialog;
use crate::app::commands::Controls;
use crate::app::widgets::NoReply;

pub enum Dialog {
    Size(Box<SizeDialog>),
    /// A question that takes one line of text, and the text that has been typed so far.
    OneLine(&'static OneLine, String),
    Rule(Box<RulePicker>),
    Palette(CommandPalette),
    Picture(Box<PictureDialog>),
    Worksheet(Box<WorksheetDialog>),
    Choice(ChoiceDialog),
    Reading(Box<ReadingDialog>),
    TypeText(Box<TypeTextDialog>),
    Word(Box<WordDialog>),
    Keys(Box<KeysDialog>),
    StateColour(StateColourDialog),
    Help,
}

impl Dialog {
    /// Shows the dialog for one frame, and returns whether it has closed.
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> bool {
        let reply = match self {
            Self::Size(dialog) => dialog.show(ctx, controls),
            Self::OneLine(question, typed) => question.show(ctx, controls, typed),
            Self::Rule(dialog) => dialog.show(ctx, controls),
            Self::Palette(dialog) => dialog.show(ctx, controls),
            Self::Picture(dialog) => dialog.show(ctx, controls),
            Self::Worksheet(dialog) => dialog.show(ctx, controls),
            Self::Choice(dialog) => dialog.show(ctx, controls),
            Self::Reading(dialog) => dialog.show(ctx, controls),
            Self::TypeText(dialog) => dialog.show(ctx, controls),
            Self::Word(dialog) => dialog.show(ctx, controls),
            Self::Keys(dialog) => dialog.show(ctx, controls),
            Self::StateColour(dialog) => dialog.show(ctx, controls),
            Self::Help => help::show(ctx, controls),
        };
        reply != Err(NoReply::Pending)
    }
}
