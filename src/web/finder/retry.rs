//! A search that was refused, as a form that holds all of it.

use actix_web::HttpRequest;
use askama::Template;

use crate::archive::catalogue::Query;

/// These always have a box.
const BOXES: [(&str, &str); 3] = [("q", "Words"), ("from", "From year"), ("to", "Until year")];
const MOST_FIELDS: usize = 200;

#[derive(Clone, Debug, Template)]
#[template(path = "finder/retry.html")]
pub struct Retry {
    action: String,
    /// Each name and value, and its label unless it is hidden.
    fields: Vec<(String, String, Option<String>)>,
}

impl askama::filters::HtmlSafe for Retry {}

impl Retry {
    /// A refusal, with a box called by its label and not by its parameter.
    pub fn labelled(&self, refusal: &str) -> String {
        let relabelled = self.fields.iter().find_map(|(name, _, label)| {
            let rest = refusal.strip_prefix(&format!("The parameter {name} "))?;
            let label = label.as_ref().filter(|label| *label != name)?;
            Some(format!("“{label}” {rest}"))
        });
        relabelled.unwrap_or_else(|| refusal.to_owned())
    }

    pub fn of(request: &HttpRequest) -> Self {
        let given = form_urlencoded::parse(request.query_string().as_bytes()).into_owned();
        let mut given: Vec<_> = given.take(MOST_FIELDS).collect();
        let mut fields = Vec::new();
        for (name, label) in BOXES {
            let values = given.extract_if(.., |(own, _)| own == name);
            let value = itertools::join(values.map(|(_, value)| value), " ");
            fields.push((name.to_owned(), value, Some(label.to_owned())));
        }
        for (name, value) in given {
            let is_at_fault = Query::default().set(&name, &value).is_err();
            let label = is_at_fault.then(|| match name.as_str() {
                "bbox" => "Box: west, south, east, north".to_owned(),
                _ => name.clone(),
            });
            fields.push((name, value, label));
        }
        Self {
            action: request.path().to_owned(),
            fields,
        }
    }
}
