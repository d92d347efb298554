//! SVG breaks no lines, so they are broken here, by the widths of Helvetica and its likes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Plain,
    Bold,
    Italic,
}

#[derive(Clone, Default)]
pub struct Paragraph {
    /// SVG, drawn from its top left corner.
    pub sign: String,
    pub indent: f64,
    /// For a sign that is taller than the words.
    pub least_height: f64,
    pub is_heading: bool,
    pub runs: Vec<(Face, String)>,
}

impl Paragraph {
    pub fn of(face: Face, text: impl Into<String>) -> Self {
        Self::default().then(face, text)
    }

    /// After a space.
    pub fn then(mut self, face: Face, text: impl Into<String>) -> Self {
        self.runs.push((face, text.into()));
        self
    }

    /// A line of a key, after a sign that is drawn around the origin.
    pub fn after(self, sign: &str) -> Self {
        Self {
            sign: format!("<g transform=\"translate(8 7)\">{sign}</g>"),
            indent: 21.0,
            ..self
        }
    }

    pub(super) fn lines(&self, room: f64, size: f64) -> Vec<Vec<(Face, String)>> {
        let (mut lines, mut used) = (Vec::<Vec<(Face, String)>>::new(), f64::INFINITY);
        for (face, text) in &self.runs {
            let size = size * if *face == Face::Bold { 1.08 } else { 1.0 };
            for mut word in text.split_whitespace() {
                // A word that no line can hold, such as an address, is broken anywhere.
                while !word.is_empty() {
                    let (part, rest) = word.split_at(fitting(word, room, size));
                    let (gap, length) = (width(" ", size), width(part, size));
                    match lines.last_mut().filter(|_| used + gap + length <= room) {
                        Some(line) => {
                            match line.last_mut().filter(|(last, _)| last == face) {
                                Some((_, run)) => run.extend([" ", part]),
                                None => line.push((*face, format!(" {part}"))),
                            }
                            used += gap + length;
                        }
                        None => {
                            lines.push(vec![(*face, part.to_owned())]);
                            used = length;
                        }
                    }
                    word = rest;
                }
            }
        }
        lines
    }
}

/// In ems, erring on the wide side.
fn letter_width(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | '\'' | '’' => 0.23,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '/' | '!' => 0.28,
        'r' | '(' | ')' | '-' | '“' | '”' => 0.34,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
        'w' | 'A'..='L' | 'N'..='V' | 'X'..='Z' | '&' => 0.73,
        'm' | 'M' | 'W' | '%' => 0.9,
        '@' | '—' | '…' | '\u{2e80}'.. => 1.02,
        '\u{300}'..='\u{36f}' => 0.0,
        '\u{180}'..='\u{1fff}' => 0.66,
        _ => 0.56,
    }
}

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(letter_width).sum::<f64>() * size
}

/// The length in bytes of as much as fits, which is one letter at the least.
fn fitting(text: &str, room: f64, size: f64) -> usize {
    let mut used = 0.0;
    let mut letters = text.char_indices();
    let beyond = letters.find(|&(start, letter)| {
        used += letter_width(letter) * size;
        start > 0 && used > room
    });
    beyond.map_or(text.len(), |(start, _)| start)
}

/// With an ellipsis, if it does not fit.
pub fn cut(text: &str, room: f64, size: f64) -> String {
    if fitting(text, room, size) == text.len() {
        return text.to_owned();
    }
    format!("{}…", text[..fitting(text, room - size, size)].trim_end())
}
