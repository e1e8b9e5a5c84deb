//! Writes pages as a PDF file. PDF measures `y` upwards from the bottom of the page, so each `y` is turned over here.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::page::{Ink, Paper, PaperPage, Shape};
use super::pdf_fonts::{PdfFonts, font_name};
use super::typesetter::Typesetter;
use crate::life::Progress;
use crate::life::numbers::to_f64;

/// Returns the bytes of the file. They hold no date, so the same pages always give the same bytes.
pub fn file(title: &str, paper: Paper, pages: &[PaperPage], progress: &Progress) -> io::Result<Vec<u8>> {
    let mut typesetter = Typesetter::new().map_err(io::Error::other)?;
    let mut fonts = PdfFonts::default();
    let mut pdf = Pdf::new();
    let mut next_id = Ref::new(1);
    let [catalogue_id, info_id, tree_id, resources_id] = [(); 4].map(|()| next_id.bump());
    let [width, height] = paper.size();

    let mut page_ids = Vec::new();
    for page in pages {
        progress.check().map_err(io::Error::other)?;
        progress.report(to_f64(page_ids.len() as u128) / to_f64(pages.len() as u128));
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&drawing(page, height, &mut typesetter, &mut fonts).finish())?;
        let (page_id, content_id) = (next_id.bump(), next_id.bump());
        pdf.stream(content_id, &encoder.finish()?).filter(Filter::FlateDecode);
        let mut entry = pdf.page(page_id);
        entry.parent(tree_id).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        entry.pair(Name(b"Resources"), resources_id);
        entry.finish();
        page_ids.push(page_id);
    }

    let font_ids = fonts.write(&mut pdf, &mut next_id, &typesetter.faces);
    let mut resources = pdf.indirect(resources_id).start::<Resources<'_>>();
    let mut named_fonts = resources.fonts();
    for (index, id) in font_ids.into_iter().enumerate() {
        named_fonts.pair(Name(font_name(index).as_bytes()), id);
    }
    named_fonts.finish();
    resources.finish();
    let count = i32::try_from(page_ids.len()).map_err(io::Error::other)?;
    pdf.pages(tree_id).kids(page_ids).count(count);
    pdf.catalog(catalogue_id).pages(tree_id).lang(TextStr("en-GB"));
    pdf.document_info(info_id).title(TextStr(title)).creator(TextStr("Petri"));
    Ok(pdf.finish())
}

fn drawing(page: &PaperPage, height: f32, typesetter: &mut Typesetter, fonts: &mut PdfFonts) -> Content {
    let brightness = |ink| if ink == Ink::White { 1.0 } else { 0.0 };
    let mut content = Content::new();
    for shape in &page.shapes {
        match *shape {
            Shape::Square { corner: [x, y], side } => {
                content.set_fill_gray(brightness(Ink::Black)).rect(x, height - y - side, side, side).fill_nonzero();
            }
            Shape::Line { ends: [[from_x, from_y], [to_x, to_y]], width, ink } => {
                content.set_stroke_gray(brightness(ink)).set_line_width(width);
                content.move_to(from_x, height - from_y).line_to(to_x, height - to_y).stroke();
            }
            Shape::Text { start: [x, y], ref text, style } => {
                content.set_fill_gray(brightness(style.ink)).begin_text();
                let mut current_font = None;
                for (glyph, [along, above]) in &typesetter.set(text, style.weight).glyphs {
                    let (font, code) = fonts.code_of(glyph);
                    if current_font.replace(font) != Some(font) {
                        content.set_font(Name(font_name(font).as_bytes()), style.size);
                    }
                    let place = [x + along * style.size, height - y + above * style.size];
                    content.set_text_matrix([1.0, 0.0, 0.0, 1.0, place[0], place[1]]).show(Str(&[code]));
                }
                content.end_text();
            }
        }
    }
    content
}
