//! Room codes and names in any script. The page's tests read the same cases.

use crate::simulation::Simulation;
use proptest::prelude::*;
use serde::Deserialize;
use windfall_room::{Client, Command, DefaultName, Level, is_canonical_code, normalize_name};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cases {
    codes: Vec<(String, String)>,
    invalid_codes: Vec<String>,
    names: Vec<(String, String)>,
    invalid_names: Vec<(String, String)>,
}

fn load_cases() -> Cases {
    serde_json::from_str(include_str!("../../../../tests/support/room-text.json")).unwrap()
}

#[test]
fn only_the_canonical_spelling_of_a_code_is_accepted() {
    let Cases { codes, invalid_codes, .. } = load_cases();
    for (typed, canonical) in codes {
        assert!(is_canonical_code(&canonical), "{canonical}");
        assert_eq!(is_canonical_code(&typed), typed == canonical, "{typed}");
    }
    for code in invalid_codes {
        assert!(!is_canonical_code(&code), "{code}");
    }
}

#[test]
fn names_are_counted_in_graphemes_and_are_never_invisible() {
    let Cases { names, invalid_names, .. } = load_cases();
    for (typed, expected) in names {
        assert_eq!(normalize_name(&typed), Ok(expected), "{typed:?}");
    }
    for (typed, code) in invalid_names {
        let reason = serde_json::to_value(normalize_name(&typed).unwrap_err()).unwrap();
        assert_eq!(reason["code"], code);
    }
}

#[test]
fn names_that_look_alike_are_numbered_at_a_grapheme_boundary() {
    let mut sim = Simulation::new_lobby(1, 0);
    let flags = "🇰🇷".repeat(16);
    for (key, name) in (0..).zip(["Éva", "e\u{301}va", "Bo", "Bo\u{fe0f}", &flags, &flags]) {
        sim.add_client(Client::new([key; 16], name, true));
    }
    let names: Vec<_> = sim.room.roster().members.into_iter().map(|member| member.name).collect();
    assert_eq!(names, ["Éva", "éva 2", "Bo", "Bo\u{fe0f} 2", &flags, &("🇰🇷".repeat(13) + " 2")]);
}

#[test]
fn a_default_name_has_a_code_beside_its_english_text() {
    let mut sim = Simulation::new_lobby(1, 0);
    for (key, name) in (0..).zip(["Player", "\u{3164}", ""]) {
        sim.add_client(Client::new([key; 16], name, true));
    }
    sim.send_command(2, Command::Rename("Cy".into()));
    for command in [Command::AddBot(Level::Storm), Command::AddBot(Level::Storm), Command::Start] {
        sim.send_command(0, command);
    }
    let expected = [
        ("Player", None),
        ("Player 2", Some(DefaultName { bot: None, number: 2 })),
        ("Cy", None),
        ("Storm", Some(DefaultName { bot: Some(Level::Storm), number: 1 })),
        ("Storm 2", Some(DefaultName { bot: Some(Level::Storm), number: 2 })),
    ];
    let roster = sim.players[0].client.roster();
    let members: Vec<_> = roster.members.iter().map(|row| (&*row.name, row.default_name)).collect();
    let standings: Vec<_> =
        roster.standings.iter().map(|row| (&*row.name, row.default_name)).collect();
    assert_eq!(members, expected);
    assert_eq!(standings, expected);
}

proptest! {
    #[test]
    fn a_normalized_name_is_accepted_unchanged(text in r"[\p{M}\p{Cf}\p{Hangul}\sae]{0,12}") {
        let name = normalize_name(&text).unwrap();
        prop_assert_eq!(normalize_name(&name), Ok(name));
    }
}
