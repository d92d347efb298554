//! What a language model may answer about a record.

use crate::compare::labels::Question;
use crate::compare::{Labelling, suggest};
use crate::record::Record;

pub fn check(answer: &str) {
    let record = Record {
        rules: Some("Each player has nine beans. The elder player starts.".to_owned()),
        content: Some("“Twenty-two beans go to either side. Captives are eaten.”".to_owned()),
        ..Record::default()
    };
    let question = Question::of(&record).unwrap();
    let labelling = match question.read(answer, &str::to_owned) {
        Ok(labelling) => labelling,
        Err(why) => return assert!(why.ends_with('.')),
    };
    let kept = Labelling::from_json(String::new(), &labelling.to_json().unwrap()).unwrap();
    let labels = kept.place(&question.texts, &suggest(&record));
    assert_eq!((labels.clauses.len(), labels.stale), (2, 0));
    for label in labels.clauses.iter().chain(&labels.omitted) {
        assert!(!label.opinion.reason.contains(char::is_control));
    }
}
