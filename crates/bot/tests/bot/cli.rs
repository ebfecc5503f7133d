//! The `windfall-bot` program, run as a subprocess.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};
use windfall_bot::tbp::Move;
use windfall_core::grid::Point;

pub fn run_program(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_windfall-bot"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// The replies after `info`.
fn exchange_messages(lines: &[String]) -> Vec<Value> {
    let output = run_program(&[], &lines.join("\r\n"));
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let mut replies: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let info = replies.remove(0);
    assert_eq!((&info["type"], &info["features"]), (&json!("info"), &json!([])));
    assert!(["name", "version", "author"].iter().all(|key| info[key].is_string()));
    replies
}

fn build_message(kind: &str) -> String {
    json!({ "type": kind }).to_string()
}

/// `rows` are from the floor up.
fn build_start(rows: &[&str], queue: &[&str]) -> String {
    let cell = |x: usize, y: usize| rows.get(y).filter(|row| &row[x..=x] == "#").map(|_| "G");
    let board: Vec<Vec<_>> = (0..40).map(|y| (0..10).map(|x| cell(x, y)).collect()).collect();
    let randomizer = json!({ "type": "general_bag", "current_bag": { "I": 2 } });
    json!({ "type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false,
        "board": board, "randomizer": randomizer })
    .to_string()
}

fn build_move(piece: &str, orientation: &str, x: i32, y: i32) -> Value {
    json!({ "location": { "type": piece, "orientation": orientation, "x": x, "y": y }, "spin": "none" })
}

fn build_play(played: Value) -> String {
    json!({ "type": "play", "move": played }).to_string()
}

#[test]
fn plays_through_the_protocols_life_cycle() {
    let replies = exchange_messages(&[
        json!({ "type": "rules", "randomizer": "seven_bag", "later": 1 }).to_string(),
        build_message("a type from the future"),
        build_start(&["#####.....", "#########."], &["S", "O"]),
        // The hold is inferred, and the queue is then empty.
        build_play(build_move("O", "north", 0, 2)),
        build_message("suggest"),
        build_message("stop"),
        String::new(),
        build_start(&["###......#", "#######..#"], &[]),
        build_message("stop"),
        build_start(&["......####"], &["O"]),
        build_play(build_move("O", "south", 5, 1)),
        json!({ "type": "new_piece", "piece": "I" }).to_string(),
        build_message("suggest"),
        build_start(&["###....###"], &["S", "I"]),
        build_message("suggest"),
        build_message("quit"),
    ]);
    assert_eq!(replies.len(), 4);
    assert_eq!(replies[0], json!({ "type": "ready" }));
    assert_eq!((&replies[1]["type"], &replies[1]["moves"]), (&json!("suggestion"), &json!([])));
    assert_eq!(replies[2]["moves"][0]["location"]["type"], "I");
    assert_eq!(replies[3]["moves"][0], build_move("I", "north", 4, 0));
    assert!(replies[3]["move_info"]["nodes"].as_u64() > Some(0));
}

#[test]
fn centres_are_those_of_the_specification() {
    let corners = [
        ("O", [(5, 5), (5, 4), (4, 4), (4, 5)]),
        ("I", [(4, 5), (5, 3), (3, 5), (5, 4)]),
        ("T", [(4, 5), (5, 4), (4, 4), (4, 4)]),
    ];
    for (piece, corners) in corners {
        for (orientation, (x, y)) in ["north", "east", "south", "west"].into_iter().zip(corners) {
            let named: Move = serde_json::from_value(build_move(piece, orientation, 5, 5)).unwrap();
            let placement = named.placement().unwrap();
            assert_eq!(windfall_core::grid::bounds(placement.placed.cells()).0, Point(x, y));
            assert_eq!(Move::from(placement), named);
        }
    }
}

#[test]
fn a_bad_message_names_its_cause_and_the_game_is_kept() {
    let bad = [
        ("{\"type\":".into(), "EOF"),
        ("{}".into(), "missing field `type`"),
        (build_message("start"), "missing field `queue`"),
        (build_start(&[], &["Q"]), "unknown variant `Q`"),
        (build_start(&[], &["T"]).replacen("[null,", "[", 1), "40 rows of 10 cells"),
        (build_start(&[], &["T"; 10_001]), "at most 10000 pieces"),
        (build_play(build_move("I", "north", 1, 0)), "overlaps the board"),
        (build_play(build_move("I", "north", 127, -128)), "leaves the grid"),
        (build_play(build_move("I", "north", 1000, 0)), "1000"),
        (build_play(build_move("I", "north", 4, 39)), "below row 32"),
        (build_play(build_move("T", "north", 4, 1)), "neither the piece in play"),
        (build_play(build_move("I", "north", 4, 10)), "must rest on"),
        (" ".repeat(3 << 20), "at most 1048576 bytes"),
    ];
    let mut lines = vec![build_message("suggest"), build_start(&["###....###"], &["I"])];
    lines.extend(bad.iter().map(|(line, _)| line.clone()));
    lines.push(build_message("suggest"));
    let replies = exchange_messages(&lines);
    let causes = ["send start first"].into_iter().chain(bad.iter().map(|(_, cause)| *cause));
    for (reply, cause) in replies.iter().zip(causes) {
        assert_eq!(reply["type"], "error");
        assert!(reply["reason"].as_str().unwrap().contains(cause), "{reply} lacks {cause}");
    }
    assert_eq!(replies[bad.len() + 1]["moves"][0], build_move("I", "north", 4, 0));
}

#[test]
fn a_move_into_a_sealed_cavity_is_rejected() {
    let start = build_start(&["#....#####", "#########."], &["I"]);
    let replies = exchange_messages(&[start, build_play(build_move("I", "north", 2, 0))]);
    assert!(replies[0]["reason"].as_str().unwrap().contains("cannot be reached"));
}

#[test]
fn perft_prints_the_count_first_and_refuses_a_bad_queue() {
    assert!(run_program(&["perft", " i, o L "], "").stdout.starts_with(b"5266 "));
    for (queue, cause) in [("IQ", "not \"Q\""), ("", "from 1 to 10"), ("IIIIIIIIIII", "to 10")] {
        let output = run_program(&["perft", queue], "");
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}

#[test]
fn perfect_clear_answers_each_line_in_order() {
    let lines = format!("\u{feff}I\r\n s, i \nSZI\n\nIQ\n{}\ni", "I".repeat(2000));
    let output = run_program(&["perfect-clear", " ###....### / "], &lines);
    let expected = [
        "yes I:0:3,0",
        "yes I:0:3,0",
        "no",
        "error: the queue must have one of I O T S Z J L * [, not \"Q\"",
        "error: a line may have at most 1000 characters",
        "yes I:0:3,0",
    ];
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().collect::<Vec<_>>(), expected);
    assert!(!output.status.success());
}

#[test]
fn perfect_clear_names_what_is_wrong_with_a_board() {
    let tall = ["#########."; 7].join("/");
    for (rows, cause) in [
        ("###", "row 1 of the board must have 10 cells, not 3"),
        ("?.........", "not \"?\""),
        (&tall, "1 to 6 rows"),
    ] {
        let output = run_program(&["perfect-clear", rows], "");
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{rows}"
        );
    }
}
