//! A model's labels as they are kept, with pins in the place of words, and how they are found again.

use serde::{Deserialize, Serialize};

use super::{Clash, Label, Labels};
use crate::compare::{Against, Opinion, PartKind, Reviewable, Suggestion, Verdict, Words};
use crate::text::Span;
use crate::text::anchor::{Folded, Pin, Seen, with_its_marks};

/// One model's reading of one record. Stored archives hold this form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labelling {
    #[serde(skip)]
    pub by: String,
    description: Seen,
    quotation: Seen,
    labels: Vec<Pinned>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pinned {
    pub verdict: Verdict,
    /// A rule that only the quotation has is of no clause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clause: Option<Pin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passages: Vec<Pin>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// In the description and in the quotation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clash: Option<(Pin, Pin)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u8>,
}

impl Labelling {
    pub fn new([description, quotation]: &[Folded; 2], labels: Vec<Pinned>) -> Self {
        Self {
            by: String::new(),
            description: Seen::of(description),
            quotation: Seen::of(quotation),
            labels,
        }
    }

    pub fn from_json(by: String, json: &str) -> serde_json::Result<Self> {
        Ok(Self {
            by,
            ..serde_json::from_str(json)?
        })
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    /// Only someone who has read all of a text can say that it lacks something. A citation states no rule.
    pub fn place(&self, texts: &Reviewable, suggestion: &Suggestion) -> Labels {
        let folded = [&texts.rules, &texts.content].map(|text| Folded::new(text));
        let description = self.description.since(&folded[0]);
        let mut unseen = self.quotation.since(&folded[1]).gained;
        unseen.retain(|&span| {
            let mut parts = suggestion.parts.iter();
            !parts.any(|part| part.kind == PartKind::Citation && part.span.to(span) == part.span)
        });
        let holds = |pinned: &&Pinned| match pinned.verdict {
            Verdict::Unattested | Verdict::Partly => unseen.is_empty(),
            Verdict::Omitted => description.gained.is_empty(),
            _ => true,
        };
        let (omitted, clauses): (Vec<_>, Vec<_>) = (self.labels.iter().filter(holds))
            .filter_map(|pinned| pinned.place(&self.by, &folded, suggestion))
            .partition(|label| label.opinion.verdict == Verdict::Omitted);
        let current = clauses.len() + omitted.len();
        Labels {
            by: self.by.clone(),
            current,
            stale: self.labels.len() - current,
            clauses,
            omitted,
            unseen,
            has_same_description: description.gained.is_empty() && !description.has_lost,
        }
    }
}

impl Pinned {
    fn place(
        &self,
        by: &str,
        [description, quotation]: &[Folded; 2],
        suggestion: &Suggestion,
    ) -> Option<Label> {
        let words =
            |pin: &Pin, text: &Folded| Some(Words::at(text.text, pin.place(text).current()?));
        let whole = |pin: &Pin, text: &Folded| {
            Some(Words::at(
                text.text,
                with_its_marks(pin.place(text).current()?, text.text),
            ))
        };
        let clause = match &self.clause {
            Some(pin) => as_clause(whole(pin, description)?.span, description.text, suggestion),
            None => Span::default(),
        };
        let support = self.passages.iter().map(|pin| whole(pin, quotation));
        let clash = self.clash.as_ref().and_then(|(described, quoted)| {
            Some(Clash {
                described: words(described, description)?,
                quoted: words(quoted, quotation)?,
            })
        });
        Some(Label {
            by: by.to_owned(),
            clause,
            opinion: Opinion {
                verdict: self.verdict,
                sure: true,
                support: support.collect::<Option<_>>()?,
                reason: self.reason(suggestion.basis),
            },
            clash,
            weight: self.weight,
        })
    }

    fn reason(&self, basis: Against) -> String {
        let text = match basis {
            Against::Remarks => "the editors’ remarks",
            _ => "the quotation",
        };
        match self.verdict {
            _ if !self.reason.is_empty() => self.reason.clone(),
            Verdict::Attested => format!("The model found this in {text}."),
            Verdict::Partly => format!("The model found only part of this in {text}."),
            Verdict::Differs => format!("The model found something else in {text}."),
            Verdict::Omitted => "The model found this rule nowhere in the description.".to_owned(),
            _ => format!("The model found no support for this in {text}."),
        }
    }
}

/// The program's own clause, if the two differ only in the signs at their ends.
fn as_clause(span: Span, rules: &str, suggestion: &Suggestion) -> Span {
    let bare = |span: Span| {
        span.of(rules)
            .trim_matches(|letter: char| !letter.is_alphanumeric())
    };
    let mut clauses = suggestion.clauses.iter().map(|clause| clause.span);
    clauses
        .find(|own| own.overlaps(span) && bare(*own) == bare(span))
        .unwrap_or(span)
}
