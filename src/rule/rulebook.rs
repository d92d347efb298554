//! Reads a family's file in `rules/`. `docs/dev/declaring-rules.md` describes the format.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use toml::Table;

use super::{
    Kind, Names, Need, PieceKind, Question, Rule, SideName, Signs, Topic, Value, Vocabulary,
    Wording, write_value,
};

/// The name of a form of value, and the function that says such a value or tells what is wrong with it.
pub type Form = (&'static str, fn(&Value) -> Result<String, String>);

/// All that is declared for one family of games.
#[derive(Debug)]
pub struct Rulebook {
    /// One sentence on its games.
    pub summary: &'static str,
    pub rules: &'static [Rule],
    /// Shared rules that are read from its texts, though no engine plays them.
    pub also: &'static [Rule],
    /// What its custom rules are made of.
    pub parts: &'static Vocabulary,
    pub signs: Signs,
    /// The name, piece and pieces of each side, for a ruleset that names none.
    pub sides: Vec<[String; 3]>,
}

static SHARED: LazyLock<Result<File, toml::de::Error>> =
    LazyLock::new(|| toml::from_str(include_str!("../../rules/shared.toml")));

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    summary: String,
    sides: Vec<[String; 3]>,
    also: Vec<String>,
    signs: Signs,
    rules: Table,
    custom: Table,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Declared {
    title: String,
    topic: String,
    help: String,
    takes: Option<Takes>,
    silent: Option<Value>,
    assumed: Option<Assumed>,
    paired_with: Option<String>,
    needless_if: Option<Setting>,
    answers: Option<Question>,
    #[serde(default)]
    wordings: Vec<Wording>,
    #[serde(default)]
    leftover: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Assumed {
    value: Value,
    why: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    rule: String,
    is: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Takes {
    Flag {
        yes: String,
        no: String,
    },
    Choice(Table),
    Number {
        range: (i64, i64),
        says: String,
    },
    Numbers {
        range: (i64, i64),
        says: String,
        none: String,
    },
    Count {
        most: i64,
        example: i64,
        says: String,
        none: String,
    },
    Points {
        says: String,
        none: String,
    },
    Form {
        name: String,
        example: String,
        #[serde(default, rename = "by-sentence")]
        by_sentence: bool,
    },
}

impl Rulebook {
    /// The rules are never freed, since every game and every account of a move names them.
    pub fn read(text: &str, forms: &[Form]) -> Result<Rulebook, String> {
        let file: File = toml::from_str(text).map_err(|error| error.to_string())?;
        let read = |(name, declared): (String, Value)| {
            rule(name.clone(), declared, forms)
                .map_err(|message| format!("[rules.{name}]: {message}"))
        };
        let like = |name: String| {
            (
                name.clone(),
                Table::from_iter([("like".into(), name.into())]).into(),
            )
        };
        let rules: Vec<Rule> = file.rules.into_iter().map(read).try_collect()?;
        let also: Vec<Rule> = file.also.into_iter().map(like).map(read).try_collect()?;
        let book = Rulebook {
            summary: file.summary.leak(),
            rules: rules.leak(),
            also: also.leak(),
            parts: Box::leak(Box::new(Vocabulary::read(file.custom)?)),
            signs: file.signs,
            sides: file.sides,
        };
        for rule in book.rules {
            book.check(rule)
                .map_err(|message| format!("[rules.{}]: {message}", rule.name))?;
        }
        Ok(book)
    }

    pub fn rule(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }

    /// What its sides and pieces are called in a ruleset that names none.
    pub fn usual_names(&self) -> Names {
        let name = |[name, piece, pieces]: [String; 3]| SideName {
            name,
            piece,
            pieces,
        };
        let kind = self.has_kinds().then(|| PieceKind::usual("piece"));
        Names(
            self.sides.iter().cloned().map(name).collect(),
            Vec::from_iter(kind),
        )
    }

    /// That the rules and values which a declaration names exist.
    fn check(&self, rule: &Rule) -> Result<(), String> {
        let named = |name| self.rule(name).ok_or(format!("there is no rule `{name}`"));
        if let Some(value) = rule.default() {
            rule.check(&value)?;
        }
        if let Some(other) = rule.paired_with {
            named(other)?;
        }
        if let Some((other, value)) = &rule.needless_if {
            named(other)?.check(value)?;
        }
        Ok(())
    }
}

fn rule(name: String, declared: Value, forms: &[Form]) -> Result<Rule, String> {
    let declared: Declared = with_shared(declared)?
        .try_into()
        .map_err(|error: toml::de::Error| error.message().to_owned())?;
    let need = match (declared.silent, declared.assumed) {
        (None, None) => Need::Required,
        (Some(value), None) => Need::Silent(write_value(&value).leak()),
        (None, Some(Assumed { value, why })) => Need::Convention {
            value: write_value(&value).leak(),
            why: why.leak(),
        },
        _ => return Err("give either `silent` or `assumed`, not both".to_owned()),
    };
    let topic: Result<Topic, _> = declared.topic.parse();
    Ok(Rule {
        name: name.leak(),
        title: declared.title.leak(),
        topic: topic.map_err(|_| format!("there is no topic `{}`", declared.topic))?,
        kind: declared
            .takes
            .map_or(Ok(Kind::Choice(&[])), |takes| kind(takes, forms))?,
        answers: declared.answers,
        wordings: declared.wordings.leak(),
        leftover: declared.leftover,
        need,
        help: declared.help.leak(),
        paired_with: declared.paired_with.map(|name| &*name.leak()),
        needless_if: declared
            .needless_if
            .map(|Setting { rule, is }| (&*rule.leak(), is)),
    })
}

/// Fills in what a declaration leaves out from the shared rule that it is `like`. Its own wordings come first.
fn with_shared(declared: Value) -> Result<Value, String> {
    let Value::Table(mut own) = declared else {
        return Err("a rule is a table".to_owned());
    };
    if let Some(like) = own.remove("like") {
        let shared = SHARED
            .as_ref()
            .map_err(|error| format!("shared.toml: {error}"))?;
        let model = like
            .as_str()
            .and_then(|name| shared.rules.get(name)?.as_table());
        for (key, value) in model.ok_or(format!("shared.toml has no rule {like}"))? {
            match (own.get_mut(key), value) {
                (Some(Value::Array(wordings)), Value::Array(more)) => {
                    wordings.extend_from_slice(more);
                }
                (Some(_), _) => {}
                (None, _) => drop(own.insert(key.clone(), value.clone())),
            }
        }
    }
    Ok(Value::Table(own))
}

fn kind(takes: Takes, forms: &[Form]) -> Result<Kind, String> {
    Ok(match takes {
        Takes::Flag { yes, no } => Kind::Flag {
            yes: yes.leak(),
            no: no.leak(),
        },
        Takes::Choice(table) => {
            let mut choices = Vec::new();
            for (name, says) in table {
                let Value::String(says) = says else {
                    return Err(format!("the choice `{name}` needs a sentence"));
                };
                choices.push((&*name.leak(), &*says.leak()));
            }
            Kind::Choice(choices.leak())
        }
        Takes::Number {
            range: (min, max),
            says,
        } => Kind::Number {
            min,
            max,
            words: says.leak(),
        },
        Takes::Numbers {
            range: (min, max),
            says,
            none,
        } => Kind::Numbers {
            min,
            max,
            words: says.leak(),
            none: none.leak(),
        },
        Takes::Count {
            most,
            example,
            says,
            none,
        } => Kind::Count {
            max: most,
            example,
            words: says.leak(),
            none: none.leak(),
        },
        Takes::Points { says, none } => Kind::Points {
            words: says.leak(),
            none: none.leak(),
        },
        Takes::Form {
            name,
            example,
            by_sentence,
        } => {
            let form = forms.iter().find(|(known, _)| *known == name);
            let &(form, words) = form.ok_or(format!("the engine has no form `{name}`"))?;
            Kind::Other {
                form,
                example: example.leak(),
                by_sentence,
                words,
            }
        }
    })
}
