//! Reads a custom rule's value into its steps.

use super::part::{Part, Sort, Vocabulary};
use super::term::{Context, Term};
use crate::rule::{Value, suggestion};

const MAX_STEPS: usize = 3;
const MAX_TERMS: usize = 10;
const KEYS: [&str; 3] = ["when", "if", "then"];
/// Stands for the event of the step before.
const OTHERWISE: &str = "otherwise";

#[derive(Clone, Debug)]
pub struct Step {
    pub event: &'static Part,
    /// It is passed over if the step before it has fired.
    pub otherwise: bool,
    pub conditions: Vec<Term>,
    pub effects: Vec<Term>,
}

/// What is wrong, and where in the value.
#[derive(Debug)]
pub struct StepFault {
    pub step: usize,
    /// A key of that step, and an item of its list.
    pub item: Option<(&'static str, usize)>,
    pub message: String,
}

impl Step {
    pub fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Term)) {
        let terms = self.conditions.iter().chain(&self.effects);
        terms.for_each(|term| term.visit(see));
    }
}

/// A list, or one item without a list around it.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

pub fn read_steps(value: &Value, vocabulary: &'static Vocabulary) -> Result<Vec<Step>, StepFault> {
    let mut steps: Vec<Step> = Vec::new();
    for written in items(value) {
        let step = read_step(written, &steps, vocabulary).map_err(|(item, message)| StepFault {
            step: steps.len(),
            item,
            message,
        })?;
        steps.push(step);
    }
    Ok(steps)
}

type Located = (Option<(&'static str, usize)>, String);

fn read_step(
    written: &Value,
    before: &[Step],
    vocabulary: &'static Vocabulary,
) -> Result<Step, Located> {
    if before.len() == MAX_STEPS {
        let message = format!("a rule may have at most {MAX_STEPS} steps; make two rules of it");
        return Err((None, message));
    }
    let form = || {
        let example = r#"{ when = "turn-end", if = ["taken > 0"], then = ["again"] }"#;
        let message = format!("a step needs `when` and `then`, as in {example}");
        (None, message)
    };
    let table = written.as_table().ok_or_else(form)?;
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        let hint = suggestion(key, KEYS);
        return Err((None, format!("`{key}` means nothing in a step; {hint}")));
    }
    let when = table.get("when").and_then(Value::as_str).ok_or_else(form)?;
    let when = when.trim().to_lowercase().replace(' ', "-");
    let event = event(&when, before, vocabulary).map_err(|message| (Some(("when", 0)), message))?;
    let terms = |key: &'static str, sort| -> Result<Vec<Term>, Located> {
        let term = |(index, item): (usize, &Value)| {
            let read = match item.as_str() {
                _ if index == MAX_TERMS => Err(format!("`{key}` may list at most {MAX_TERMS}")),
                Some(text) => Context::new(vocabulary, event).read(text, sort),
                None => Err(format!("each item of `{key}` is a text in quotation marks")),
            };
            read.map_err(|message| (Some((key, index)), message))
        };
        let listed = table.get(key).map(items).unwrap_or_default();
        listed.iter().enumerate().map(term).collect()
    };
    let step = Step {
        event,
        otherwise: when == OTHERWISE,
        conditions: terms("if", Sort::Condition)?,
        effects: terms("then", Sort::Effect)?,
    };
    if step.effects.is_empty() {
        return Err(form());
    }
    Ok(step)
}

fn event(
    when: &str,
    before: &[Step],
    vocabulary: &'static Vocabulary,
) -> Result<&'static Part, String> {
    if when == OTHERWISE {
        let last = before.last().map(|step| step.event);
        return last.ok_or_else(|| "`otherwise` needs a step before it".to_owned());
    }
    let events = || vocabulary.parts().filter(|part| part.gives == Sort::Event);
    let own = vocabulary.part(when);
    own.filter(|part| part.gives == Sort::Event).ok_or_else(|| {
        let names = events().map(|part| part.name.as_str()).chain([OTHERWISE]);
        format!("there is no event `{when}`; {}", suggestion(when, names))
    })
}
