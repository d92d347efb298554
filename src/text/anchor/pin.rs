//! Some words and the sentence that holds them, as lengths and hashes that copy nothing.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use super::position::{characters, span_of};
use super::{Folded, Place, short_hash};
use crate::text::{Span, sentences};

/// How many bytes one search may hash, beyond its first try. It begins where the words last stood.
const SEARCHED: usize = 1 << 20;

/// Written as `27:3+5+12:9f3a1c2e:77ab01cd22ef`, in the order of its fields.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Pin {
    /// The character at which the words stood. Only a hint.
    pub position: usize,
    /// How many tokens of the sentence stand before the words, in them, and after them.
    lengths: [usize; 3],
    words: String,
    sentence: String,
}

fn hash_of_words(letters: &str) -> String {
    short_hash(letters)[..8].to_owned()
}

impl Pin {
    /// For keeping. It holds when the text's lines are broken otherwise, since only a stop ends its sentence.
    ///
    /// `None` if the span holds nothing that folding keeps.
    pub fn new(text: &Folded, words: Span) -> Option<Self> {
        let unbroken = text.text.replace('\n', " ");
        Self::among(text, words, &sentences(&unbroken, Span::whole(&unbroken)))
    }

    /// Here a line of a list is a sentence too.
    pub(super) fn by_lines(text: &Folded, words: Span) -> Option<Self> {
        Self::among(text, words, &sentences(text.text, Span::whole(text.text)))
    }

    fn among(text: &Folded, span: Span, sentences: &[Span]) -> Option<Self> {
        let words = Some(text.within(span)).filter(|words| !words.is_empty())?;
        let first = sentences.partition_point(|sentence| sentence.end <= span.start);
        let end = sentences.partition_point(|sentence| sentence.start < span.end);
        // A sentence that the text repeats takes in its neighbours, or its twin would pass for it after an edit.
        let mut more = 0;
        let sentence = loop {
            let taken = sentences.get(first.saturating_sub(more)..sentences.len().min(end + more));
            let tokens = whole(
                text,
                text.within(taken?.iter().copied().fold(span, Span::to)),
            );
            let twins = text.places(text.letters(tokens.clone()));
            let mut twins = twins.filter(|&at| at != tokens.start);
            if more >= sentences.len() || !twins.any(|at| text.is_whole(at..at + tokens.len())) {
                break tokens;
            }
            more = more * 2 + 1;
        };
        let inner = words.start..words.end.min(sentence.end);
        (!inner.is_empty()).then(|| Self {
            position: characters(text.text, span).start,
            lengths: [
                inner.start - sentence.start,
                inner.len(),
                sentence.end - inner.end,
            ],
            words: hash_of_words(text.letters(inner)),
            sentence: short_hash(text.letters(sentence)),
        })
    }

    /// Whether these are the words that it was made for.
    pub fn is_of(&self, words: &str) -> bool {
        let words = Folded::new(words);
        let rest = self.lengths[1]..words.len();
        rest.into_iter().all(|at| words.token(at) == ".")
            && hash_of_words(words.letters(0..self.lengths[1])) == self.words
    }

    pub fn place(&self, text: &Folded) -> Place {
        let [before, length, after] = self.lengths;
        let hint = span_of(text.text, self.position..self.position + 1);
        let hint = hint.map_or(text.len(), |span| text.within(span).start);
        let all = before + length + after;
        let whole = nearest(text, hint.saturating_sub(before), all)
            .filter(|tokens| text.is_whole(tokens.clone()));
        if let Some(start) = first(text, whole, |letters| short_hash(letters) == self.sentence) {
            return Place::Current(text.span(start + before..start + before + length));
        }
        first(text, nearest(text, hint, length), |letters| {
            hash_of_words(letters) == self.words
        })
        .map_or(Place::Gone, |start| {
            Place::SentenceChanged(text.span(start..start + length))
        })
    }
}

/// The tokens out to the bounds of their sentences, without the last full stop, which an editor may add or drop.
fn whole(text: &Folded, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    while !text.is_break(start) {
        start -= 1;
    }
    while !text.is_break(end) {
        end += 1;
    }
    while end > start && text.token(end - 1) == "." {
        end -= 1;
    }
    start..end
}

/// Every run of so many tokens, those nearest to the hint first.
fn nearest(text: &Folded, hint: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (text.len() + 1).saturating_sub(length);
    let hint = hint.min(starts);
    (hint..starts)
        .interleave((0..hint).rev())
        .map(move |start| start..start + length)
}

fn first(
    text: &Folded,
    runs: impl Iterator<Item = Range<usize>>,
    is_sought: impl Fn(&str) -> bool,
) -> Option<usize> {
    let mut hashed = 0;
    for run in runs {
        let letters = text.letters(run.clone());
        if is_sought(letters) {
            return Some(run.start);
        }
        hashed += letters.len().max(32);
        if hashed > SEARCHED {
            break;
        }
    }
    None
}

impl fmt::Display for Pin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lengths = self.lengths.iter().join("+");
        write!(
            out,
            "{}:{lengths}:{}:{}",
            self.position, self.words, self.sentence
        )
    }
}

impl FromStr for Pin {
    type Err = ();

    fn from_str(written: &str) -> Result<Self, ()> {
        let (position, lengths, words, sentence) = written.split(':').collect_tuple().ok_or(())?;
        let number = |digits: &str| {
            digits
                .parse::<u32>()
                .map(|number| number as usize)
                .map_err(drop)
        };
        let [before, length, after] = lengths.split('+').collect_array().ok_or(())?;
        let is_hash = |hash: &str, digits| hash.len() == digits && hex::decode(hash).is_ok();
        if number(length)? == 0 || !is_hash(words, 8) || !is_hash(sentence, 12) {
            return Err(());
        }
        Ok(Self {
            position: number(position)?,
            lengths: [number(before)?, number(length)?, number(after)?],
            words: words.to_ascii_lowercase(),
            sentence: sentence.to_ascii_lowercase(),
        })
    }
}

impl From<Pin> for String {
    fn from(pin: Pin) -> Self {
        pin.to_string()
    }
}

impl TryFrom<String> for Pin {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        written.parse().map_err(|()| "this is not a pin")
    }
}
