//! One text for all the plain ways of writing the same steps, by which two texts' rules are compared.

use itertools::Itertools;

use super::part::Sort;
use super::step::Step;
use super::term::Term;

pub fn normal_form(steps: &[Step]) -> String {
    let step = |step: &Step| {
        let conditions = step.conditions.iter();
        let conditions = conditions.flat_map(|term| members(term, false, "all"));
        format!(
            "{} {} if {} then {}",
            step.event.name,
            step.otherwise,
            conditions.sorted().dedup().join(","),
            step.effects.iter().map(plain).join(",")
        )
    };
    // Order matters only among the steps of one event.
    let by_event = steps.iter().sorted_by_key(|step| &step.event.name);
    by_event.map(step).join(";")
}

fn plain(term: &Term) -> String {
    match term {
        Term::Number(number) => number.to_string(),
        Term::Name(_, name) => name.clone(),
        Term::Part(part, _) if part.gives == Sort::Condition => condition(term, false),
        Term::Part(..) => applied(term),
    }
}

fn applied(term: &Term) -> String {
    let Term::Part(part, terms) = term else {
        return plain(term);
    };
    let mut arguments = terms.iter().map(plain).collect_vec();
    if part.commutes {
        arguments.sort();
    } else if part.repeats.is_some() && part.takes.last() != Some(&Sort::Effect) {
        let repeated = arguments.split_off(part.takes.len() - 1);
        arguments.extend(repeated.into_iter().sorted().dedup());
    }
    format!("{}({})", part.name, arguments.join(","))
}

/// `all` or `any` as it stands once a denial has been carried inside.
fn junction(name: &str, denied: bool) -> Option<&'static str> {
    match (name, denied) {
        ("all", false) | ("any", true) => Some("all"),
        ("any", false) | ("all", true) => Some("any"),
        _ => None,
    }
}

/// What a condition adds to a list that is joined by `all` or by `any`.
fn members(term: &Term, denied: bool, joined: &str) -> Vec<String> {
    match term {
        Term::Part(part, terms) if part.name == "not" => members(&terms[0], !denied, joined),
        Term::Part(part, terms) if junction(&part.name, denied) == Some(joined) => {
            let each = terms.iter();
            each.flat_map(|term| members(term, denied, joined))
                .collect()
        }
        _ => vec![condition(term, denied)],
    }
}

fn condition(term: &Term, denied: bool) -> String {
    let Term::Part(part, terms) = term else {
        return plain(term);
    };
    if let Some(joined) = junction(&part.name, denied) {
        let all = members(term, denied, joined).into_iter().sorted().dedup();
        return match all.collect_vec().as_slice() {
            [only] => only.clone(),
            all => format!("{joined}({})", all.join(",")),
        };
    }
    let (holds, text) = match (part.name.as_str(), terms.as_slice()) {
        ("not", [inner]) => return condition(inner, !denied),
        ("equal" | "one-of", [one, other]) => equal(one, other),
        ("unequal", [one, other]) => deny(equal(one, other)),
        ("less", [low, high]) | ("more", [high, low]) => less(low, high),
        ("at-least", [low, high]) | ("at-most", [high, low]) => deny(less(low, high)),
        ("odd", [number]) => (false, format!("even({})", plain(number))),
        ("empty", [places]) => (true, format!("contents({})<1", plain(places))),
        ("exists", [places]) => (false, format!("count({})<1", plain(places))),
        _ => (true, applied(term)),
    };
    format!("{}{text}", if holds == denied { "!" } else { "" })
}

fn deny((holds, text): (bool, String)) -> (bool, String) {
    (!holds, text)
}

fn less(low: &Term, high: &Term) -> (bool, String) {
    match low {
        Term::Number(number) => (false, format!("{}<{}", plain(high), number + 1)),
        _ => (true, format!("{}<{}", plain(low), plain(high))),
    }
}

fn equal(one: &Term, other: &Term) -> (bool, String) {
    match (one, other) {
        (Term::Number(0), count @ Term::Part(part, _))
        | (count @ Term::Part(part, _), Term::Number(0))
            if ["contents", "count", "taken"].contains(&part.name.as_str()) =>
        {
            less(count, &Term::Number(1))
        }
        _ => (true, [one, other].map(plain).iter().sorted().join("=")),
    }
}
