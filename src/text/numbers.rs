//! Numbers in digits and in words.

use std::sync::LazyLock;

use super::{Language, Span, Table, Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: u32,
    pub ordinal: bool,
}

/// For each language: 0 to 19, the tens from 20 to 100, and the ordinals from third. `/` joins forms of one number.
/// "First" and "second" are left out, since they seldom count anything.
const NAMES: [[&str; 3]; 5] = [
    [
        "zero one/ones two/twos three/threes four/fours five/fives six/sixes seven/sevens eight/eights nine/nines \
         ten/tens eleven twelve/dozen thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety hundred",
        "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    ],
    [
        "zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
        "vingt/vingts trente quarante cinquante soixante septante huitante nonante cent/cents",
        "troisième quatrième cinquième sixième septième huitième neuvième dixième onzième douzième",
    ],
    [
        "null ein/eins/eine/einen/einem/einer zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn \
         vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn",
        "zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
        "dritte/dritten vierte/vierten fünfte/fünften sechste/sechsten siebte/siebten achte/achten",
    ],
    [
        "cero un/uno/una dos tres cuatro/quatro cinco seis siete ocho nueve diez once doce trece catorce quince \
         dieciséis/dieciseis diecisiete dieciocho diecinueve",
        "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien/ciento",
        "tercero/tercera/tercer cuarto/cuarta quinto/quinta sexto/sexta séptimo/séptima octavo/octava",
    ],
    [
        "zero um/uma dois/duas três/tres quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze quinze \
         dezasseis/dezesseis dezassete/dezessete dezoito dezanove/dezenove",
        "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem/cento",
        "terceiro/terceira quarto/quarta quinto/quinta sexto/sexta sétimo/sétima oitavo/oitava",
    ],
];

static TABLES: LazyLock<[Table<&str, Number>; 5]> = LazyLock::new(|| {
    NAMES.map(|[small, tens, ordinals]| {
        let series = |names: &'static str, first: u32, step: usize, ordinal: bool| {
            let numbered = names.split_whitespace().zip((first..).step_by(step));
            numbered.flat_map(move |(forms, value)| {
                forms
                    .split('/')
                    .map(move |form| (form, Number { value, ordinal }))
            })
        };
        series(small, 0, 1, false)
            .chain(series(tens, 20, 10, false))
            .chain(series(ordinals, 3, 1, true))
            .collect()
    })
});

/// The number that the words begin with, and how many of them it takes.
pub fn number(words: &[Word], language: Language) -> Option<(Number, usize)> {
    let first = words.first()?;
    if first.lower.starts_with(|c: char| c.is_ascii_digit()) {
        let ordinal = words.get(1).is_some_and(|ending| {
            ending.span.start == first.span.end
                && matches!(&*ending.lower, "st" | "nd" | "rd" | "th" | "e" | "ème")
        });
        return Some((
            Number {
                value: first.lower.parse().ok()?,
                ordinal,
            },
            1 + usize::from(ordinal),
        ));
    }
    let mut total = named(&first.lower, language)?;
    let mut taken = 1;
    while !total.ordinal
        && let Some((value, length)) = continued(total.value, &words[taken..], language)
    {
        total.value = value;
        taken += length;
    }
    Some((total, taken))
}

/// Each number of a text, in order.
pub fn numbers(text: &str, language: Language) -> impl Iterator<Item = u32> {
    let (all, mut at) = (words(text, Span::whole(text)), 0);
    std::iter::from_fn(move || {
        while at < all.len() {
            if let Some((found, length)) = number(&all[at..], language) {
                at += length;
                return Some(found.value);
            }
            at += 1;
        }
        None
    })
}

/// "Twenty" goes on in "twenty-four", but "two" does not in "two and four".
fn continued(total: u32, words: &[Word], language: Language) -> Option<(u32, usize)> {
    let french = language == Language::French;
    let joiner = match language {
        Language::English if total >= 100 => "and",
        Language::English | Language::German => "",
        Language::French => "et",
        Language::Spanish => "y",
        Language::Portuguese => "e",
    };
    let joined = words.first()?.lower == joiner;
    let taken = words.get(..=usize::from(joined))?;
    if taken.iter().any(|word| !matches!(word.gap, "" | "-")) {
        return None;
    }
    let next = named(&taken.last()?.lower, language)
        .filter(|next| !next.ordinal)?
        .value;
    let value = match (total, next) {
        _ if joined && french && next != 1 && next != 11 => return None,
        (1..=9, 100) if !joined => total * 100,
        (4, 20) if french => 80,
        (60 | 80, 10..=16) if french => total + next,
        (10, 7..=9) if french => total + next,
        (100.., 1..=99) if total.is_multiple_of(100) => total + next,
        (20.., 1..=9) if total.is_multiple_of(10) => total + next,
        _ => return None,
    };
    Some((value, taken.len()))
}

fn named(word: &str, language: Language) -> Option<Number> {
    let table = &TABLES[language as usize];
    let value = |name: &str| table.get(name).map(|number| number.value);
    let compound = || match language {
        Language::German => match word.strip_suffix("hundert") {
            Some(hundreds) => Some(value(hundreds)? * 100),
            None => word
                .split_once("und")
                .and_then(|(units, tens)| Some(value(units)? + value(tens)?)),
        },
        Language::Spanish => Some(20 + value(&deunicode::deunicode(word.strip_prefix("veinti")?))?),
        _ => None,
    };
    table.get(word).copied().or_else(|| {
        compound().map(|value| Number {
            value,
            ordinal: false,
        })
    })
}
