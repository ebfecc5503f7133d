//! Bots that the host adds.

use crate::simulation::{Simulation, create_client};
use windfall_room::limits::{COUNTDOWN, SEAT_TIMEOUT};
use windfall_room::{Command, Level, Reason, Rules};

#[test]
fn a_bot_starts_after_the_countdown_sends_garbage_and_wins() {
    for rules in [Rules::Classic, Rules::Modern] {
        let mut sim = Simulation::new_lobby(1, 1);
        sim.send_command(0, Command::Rules(rules));
        sim.send_command(0, Command::AddBot(Level::Grower));
        sim.send_command(0, Command::Start);
        sim.run_for(COUNTDOWN - 1);
        assert_eq!(sim.room.engine(2).unwrap().tally().keys, 0);
        assert!(sim.run_until(300_000, |sim| !sim.room.is_playing()));
        sim.run_for(0);
        sim.assert_in_sync("against a bot");
        let roster = sim.room.roster();
        assert_eq!((&roster.members[1].name[..], roster.members[1].wins), ("Grower", 1));
        assert!(sim.received_rows(0) > 0);
        assert_eq!(sim.received_rows(0), roster.standings[1].sent);
    }
}

#[test]
fn a_bot_receives_garbage_and_never_runs_ahead_of_the_clock() {
    let mut sim = Simulation::new_lobby(1, 1);
    sim.send_command(0, Command::AddBot(Level::Seedling));
    sim.start_round();
    sim.play_until_clear(0, 2);
    sim.run_for(100);
    let bot = sim.room.engine(2).unwrap();
    assert_eq!(bot.fruit().unwrap().garbage().inserted, sim.sent_rows(0));
    assert!(u64::from(bot.time()) + COUNTDOWN <= sim.now);
}

#[test]
fn a_bot_wakes_the_room_at_most_100_times_a_second() {
    let mut sim = Simulation::new_lobby(1, 1);
    sim.send_command(0, Command::AddBot(Level::Storm));
    sim.start_round();
    let (end, mut wakeup_count) = (sim.now + 5000, 0);
    while let Some(time) = sim.room.next_event_time().filter(|&time| time < end) {
        sim.room.advance(time);
        wakeup_count += 1;
    }
    // The other 40 are for the host's lagging board.
    assert!(wakeup_count <= 500 + 40, "{wakeup_count}");
    assert!(sim.room.engine(2).unwrap().tally().pieces >= 15);
}

#[test]
fn bots_are_limited_are_never_host_and_are_removed_with_the_last_person() {
    let mut sim = Simulation::new_lobby(1, 1);
    for _ in 0..4 {
        sim.send_command(0, Command::AddBot(Level::Sprout));
    }
    assert_eq!(sim.players[0].client.take_rejection(), Some(Reason::ROOM_BOT_LIMIT));
    sim.send_command(0, Command::Remove(2));
    sim.room.can_add_bot = false;
    sim.send_command(0, Command::AddBot(Level::Sprout));
    assert_eq!(sim.players[0].client.take_rejection(), Some(Reason::ServerBotLimit));

    sim.add_client(create_client(1));
    sim.start_round();
    sim.send_command(0, Command::Leave);
    assert_eq!((sim.room.roster().host, sim.room.bot_count()), (sim.players[1].client.id(), 2));
    sim.disconnect(1, true);
    sim.run_for(SEAT_TIMEOUT);
    assert!(sim.room.is_empty() && !sim.room.is_playing());
}
