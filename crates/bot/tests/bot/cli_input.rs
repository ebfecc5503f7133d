//! The boards and queues that `windfall-bot perfect-clear` reads.

use crate::cli::run_program;
use std::collections::HashSet;

/// The lines of standard output, and standard error.
fn solve(rows: &[&str], input: &str) -> (Vec<String>, String) {
    let output = run_program(&[&["perfect-clear"], rows].concat(), input);
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect();
    (lines, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn every_spelling_of_a_board_gives_the_same_answer() {
    assert_eq!(solve(&["XXXXXX...."], "I\n").0, ["yes I:0:6,0"]);
    for rows in [
        &["###...####/#####.####"][..],
        &["XXX___XXXX\nxxxxx_xxxx\n"],
        &["\u{feff}\r\nXXX___XXXX\r\n\r\nLLLLL_jjjj\r\n"],
        &["XXX___XXXX", "XXXXX_XXXX"],
        &["XXX___XXXXXXXXX_XXXX"],
        &["X X X _ _ _ X X X X\rX X X X X _ X X X X"],
        &["2\nXXX___XXXX\nXXXXX_XXXX"],
    ] {
        assert_eq!(solve(rows, "J\nL").0, ["yes J:2:3,0", "no"], "{rows:?}");
    }
}

#[test]
fn a_first_line_with_a_number_sets_the_row_count() {
    assert_eq!(solve(&["XXXXXXXX__"], "OII").0, ["no"]);
    assert!(solve(&["2\nXXXXXXXX__"], "OII").0[0].starts_with("yes"));
}

#[test]
fn blank_lines_and_comments_get_no_answer() {
    let input = format!("# queues\r\n\r\nI\r\n \t\r\n\"O\"\rI # again\n{}\r\n\n", "I".repeat(1000));
    let (lines, errors) = solve(&["XXXXXX____"], &input);
    assert_eq!(lines, ["yes I:0:6,0", "no", "yes I:0:6,0", "yes I:0:6,0"]);
    assert_eq!(errors, "");
}

#[test]
fn a_pattern_gets_one_answer_for_each_of_its_queues() {
    let (lines, errors) = solve(&["XXXXXX____"], "T,[IO]");
    assert_eq!(lines, ["yes TI I:0:6,0", "no TO"]);
    assert_eq!(errors, "T,[IO]: 1 of 2 queues (50.00%)\n");
    // The I must be the first piece, or the second by a hold.
    for (pattern, solved_count, queue_count) in [
        ("*", 1, 7),
        ("*p4", 240, 840),
        ("* P2", 12, 42),
        ("**", 13, 49),
        ("[^I]p2", 0, 30),
        ("[szi]!", 4, 6),
        ("[IT]p2,[IT]p2", 4, 4),
    ] {
        let (lines, _) = solve(&["XXXXXX____"], pattern);
        let queues: HashSet<_> = lines.iter().map(|line| line.split(' ').nth(1)).collect();
        let yes_count = lines.iter().filter(|line| line.starts_with("yes")).count();
        assert_eq!(
            (yes_count, lines.len(), queues.len()),
            (solved_count, queue_count, queue_count),
            "{pattern}"
        );
    }
}

#[test]
fn an_invalid_pattern_names_its_cause() {
    for (pattern, cause) in [
        ("*p8", "from 1 to 7"),
        ("[SZ]p", "from 1 to 2"),
        ("[SZ", "ends where"),
        ("[]", "after ["),
        ("[SS]", "different pieces"),
        ("Tp2", "not \"p\""),
        ("*p7*p7", "at most 5000000 queues"),
        (&"*".repeat(1000), "at most 5000000 queues"),
    ] {
        let (lines, _) = solve(&["XXXXXX____"], pattern);
        assert!(lines[0].starts_with("error: ") && lines[0].contains(cause), "{lines:?}");
    }
}
