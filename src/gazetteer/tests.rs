use super::names::{TABLE, look_up_with, packaged};
use super::*;

fn lies(name: &str) -> String {
    look_up(name).map_or_else(String::new, |own| own.lands.to_string())
}

#[test]
fn a_point_has_its_province_country_and_areas() {
    for (lat, lon, place, areas) in [
        (30.63, 72.86, "Punjab, Pakistan", "Asia, Southern Asia"),
        (29.87, 31.21, "Giza, Egypt", "Africa, Northern Africa"),
        (41.90, 12.49, "Roma, Italy", "Europe, Southern Europe"),
        (
            51.5,
            -0.1,
            "England, United Kingdom",
            "Europe, Northern Europe",
        ),
        (
            -29.6,
            28.2,
            "Thaba-Tseka, Lesotho",
            "Africa, Southern Africa",
        ),
        (21.3, -157.8, "Hawaii, United States", "Oceania, Polynesia"),
        (
            66.8,
            -177.0,
            "Chukchi Autonomous Okrug, Russia",
            "Asia, Northern Asia",
        ),
        (35.5, 11.4, "off Mahdia, Tunisia", "Africa, Northern Africa"),
        (36.829, 38.015, "Syria or Turkey", "Asia, Western Asia"),
    ] {
        let mut lands = locate(Point { lat, lon }).unwrap();
        lands.countries.sort_unstable();
        assert_eq!(lands.to_string(), place);
        assert_eq!(lands.areas().join(", "), areas, "{place}");
    }
    for (lat, lon) in [(0.0, 0.0), (90.0, 180.0), (30.0, -180.0)] {
        assert_eq!(locate(Point { lat, lon }), None);
    }
}

#[test]
fn a_name_is_placed_however_it_is_spelt_or_qualified() {
    for (name, place) in [
        ("COTE D’IVOIRE", "Côte d'Ivoire"),
        ("Orissa", "Odisha, India"),
        ("Hopi", "United States"),
        ("Hopi people", "United States"),
        ("Punjab", "Pakistan or India"),
        ("Punjab, India", "Punjab, India"),
        ("Gujarat State", "Gujarat, India"),
        ("Nowhereton (Gujarat)", "Gujarat, India"),
        ("Egypt, Thebes", "Egypt"),
        ("Maasai, Kenya", "Kenya"),
        ("17th century Japan", "Japan"),
        ("North-east Ghana", "Ghana"),
        ("South Sudan", "South Sudan"),
        ("West Africa", "Western Africa"),
        ("North America", "Americas"),
    ] {
        assert_eq!(lies(name), place, "{name}");
    }
}

#[test]
fn an_ambiguous_name_is_not_guessed_at() {
    for name in [
        "Georgia",
        "Athens, Georgia",
        "Thebes",
        "Córdoba",
        "Paris, Texas",
        "Peru, Indiana",
        "India, China",
        "New Spain",
        "Upper Volta",
        "Unknown",
        "Central",
        "North",
        "",
        "(,)",
    ] {
        assert_eq!(lies(name), "", "{name}");
    }
    let congo = look_up("Congo").unwrap();
    assert_eq!(
        (congo.middle, congo.lands.regions),
        (None, vec!["Middle Africa"])
    );
}

#[test]
fn each_middle_of_the_table_lies_in_the_lands_that_it_names() {
    for derived in TABLE.values().flatten() {
        let Lands {
            countries, regions, ..
        } = &derived.lands;
        assert!(
            countries
                .iter()
                .all(|name| super::countries::named(name).is_some()),
            "{derived:?}"
        );
        let Some(middle) = derived.middle else {
            continue;
        };
        let found = locate(middle).unwrap();
        assert!(
            found.regions.iter().any(|own| regions.contains(own)),
            "{derived:?}: {found}"
        );
        let is_named = found.countries.iter().any(|own| countries.contains(own));
        assert!(is_named || countries.is_empty(), "{derived:?}: {found}");
    }
}

#[test]
fn each_country_has_an_area_and_is_found_by_its_name() {
    for country in COUNTRIES.iter() {
        let found = look_up_with(country.name, &packaged).expect(country.name);
        assert_eq!(found.lands.regions, [country.region], "{}", country.name);
        assert!(continent_of(country.region).is_some(), "{}", country.name);
    }
}

#[test]
fn a_curators_last_placing_overrules_the_tables() {
    let placing = |point: Option<(f64, f64)>, like: Option<&str>, change| Placing {
        point: point.map(|(lat, lon)| Point { lat, lon }),
        like: like.map(str::to_owned),
        change,
    };
    let gazetteer = Gazetteer::with(vec![
        ("Thebes".into(), placing(None, Some("Greece"), 2)),
        ("THEBES".into(), placing(None, Some("Upper Egypt"), 3)),
        ("Test Vale".into(), placing(Some((30.63, 72.86)), None, 4)),
        ("Japan".into(), placing(None, None, 5)),
    ]);
    let said = |name| {
        gazetteer
            .place(name)
            .map(|own| format!("{} {}", own.lands, own.basis))
    };
    assert_eq!(said("Thebes").unwrap(), "Egypt by a curator, in change 3");
    assert_eq!(
        said("test vale").unwrap(),
        "Punjab, Pakistan by a curator, in change 4"
    );
    assert_eq!(said("Japan"), None);
}
