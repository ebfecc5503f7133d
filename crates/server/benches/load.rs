//! Load on loopback: rooms of real clients, each placing two pieces a second by keys.
//!
//! `cargo bench -p windfall-server --bench load -- 100 2000 800/16` picks the numbers of players.
//! They play in rooms of four, or of the size after a slash.
//! Latency runs from a key press to the moment an opponent's copy of the board has it.
//! It means little unless "waited for CPU", in seconds a second, is near 0. Linux only.

#[path = "../tests/support/mod.rs"]
mod support;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};
use support::{Player, ScriptedPlayer, Server, get_time, open_socket};
use tokio::task::{LocalSet, spawn_local};
use windfall_room::limits::{COUNTDOWN, MAX_BOTS};
use windfall_room::{Command, Level, Millis, Rules};

const PIECE_INTERVAL: Millis = 500;
const WARM_UP_DURATION: Millis = 6000;
const MEASUREMENT_DURATION: Millis = 15_000;

#[derive(Default)]
struct Measurements {
    is_measuring: bool,
    is_done: bool,
    latencies: Vec<Duration>,
    pieces: u32,
    corrections: u32,
    dropped: u32,
}

/// When each player of a room pressed each key.
type Presses = Rc<RefCell<Vec<Vec<Instant>>>>;

async fn run_player(mut player: Player, presses: Presses, measurements: Rc<RefCell<Measurements>>) {
    let seats = presses.borrow().len();
    let (mut seen, mut pieces) = (vec![0; seats], 0);
    while !measurements.borrow().is_done {
        player.process_event(get_time() + PIECE_INTERVAL).await;
        let (moment, client) = (Instant::now(), &mut player.client);
        let (mut presses, mut measurements) = (presses.borrow_mut(), measurements.borrow_mut());
        let Some(engine) = client.engine() else {
            let roster = client.roster();
            if roster.host == client.id() && roster.members.len() == seats {
                client.send_command(Command::Rules(Rules::Modern));
                client.send_command(Command::Start);
            }
            continue;
        };
        presses[client.id() as usize - 1].resize(engine.tally().keys as usize, moment);
        let placed = engine.tally().pieces.saturating_sub(pieces);
        pieces += placed;
        measurements.pieces += if measurements.is_measuring { placed } else { 0 };
        for opponent in client.opponents() {
            let (index, keys) = (opponent.id as usize - 1, opponent.engine.tally().keys as usize);
            let new = presses[index].get(seen[index]..keys).unwrap_or_default();
            if measurements.is_measuring {
                measurements.latencies.extend(new.iter().map(|&pressed| moment - pressed));
            }
            seen[index] = keys;
        }
    }
    let mut measurements = measurements.borrow_mut();
    measurements.corrections += player.client.correction_count();
    measurements.dropped += u32::from(player.socket.is_none());
}

/// The seconds that the main thread of `process` has run, and has waited for a core.
fn read_cpu_times(process: u32) -> [f64; 2] {
    let text = std::fs::read_to_string(format!("/proc/{process}/schedstat")).unwrap();
    let mut fields = text.split(' ').map(|field| field.parse::<f64>().unwrap() / 1e9);
    [fields.next().unwrap(), fields.next().unwrap()]
}

fn read_resident_kilobytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1.024
}

async fn measure_players(players: usize, seats: usize) {
    let limit = (players + 100).to_string();
    let server = Server::start(&["--max-connections", &limit, "--max-rooms", &limit]);
    let processes = [server.process.child.id(), std::process::id()];
    let empty = read_resident_kilobytes(processes[0]);
    let measurements = Rc::new(RefCell::new(Measurements::default()));
    let mut tasks = Vec::new();
    for room in 0..players / seats {
        let presses = Rc::new(RefCell::new(vec![Vec::new(); seats]));
        for number in 0..seats {
            let mut player = Player::new(number as u8);
            let mut script =
                ScriptedPlayer::new(PIECE_INTERVAL, tasks.len() as Millis * 137 % PIECE_INTERVAL);
            script.min_lines = 1;
            player.script = Some(script);
            player.attach(open_socket(server.address, &format!("R{room}"), None).await);
            tasks.push(spawn_local(run_player(player, presses.clone(), measurements.clone())));
        }
    }
    tokio::time::sleep(Duration::from_millis(WARM_UP_DURATION)).await;
    let (before, started) = (processes.map(read_cpu_times), Instant::now());
    measurements.borrow_mut().is_measuring = true;
    tokio::time::sleep(Duration::from_millis(MEASUREMENT_DURATION)).await;
    let (after, seconds) = (processes.map(read_cpu_times), started.elapsed().as_secs_f64());
    let memory = (read_resident_kilobytes(processes[0]) - empty) / players as f64;
    measurements.borrow_mut().is_measuring = false;
    measurements.borrow_mut().is_done = true;
    futures_util::future::try_join_all(tasks).await.unwrap();

    let Measurements { mut latencies, pieces, corrections, dropped, .. } = measurements.take();
    latencies.sort();
    let percentile =
        |share: f64| latencies[(latencies.len() as f64 * share) as usize].as_secs_f64() * 1e3;
    let share =
        |process: usize, field: usize| (after[process][field] - before[process][field]) / seconds;
    let pace = f64::from(pieces) / seconds / players as f64;
    println!(
        "{players:>7} {seats:>5} {:>7.2} {:>7.2} {:>12.2} {memory:>10.1} {pace:>9.2} {:>10.0} {:>13.2} {:>14.2} {corrections:>12}",
        percentile(0.5),
        percentile(0.99),
        share(0, 0),
        latencies.len() as f64 / seconds,
        share(1, 0),
        share(0, 1) + share(1, 1),
    );
    assert_eq!(dropped, 0, "players were dropped");
    assert!(pace > 1.9, "the clients fell behind two pieces a second");
}

/// The CPU cost of the default `--max-bots`, all at the highest level.
async fn measure_bots() {
    const ROOMS: usize = 8;
    let server = Server::start(&[]);
    let watch = async |room: usize| {
        let mut host = Player::new(0);
        host.attach(open_socket(server.address, &format!("R{room}"), None).await);
        for _ in 0..MAX_BOTS {
            host.client.send_command(Command::AddBot(Level::Storm));
        }
        host.client.send_command(Command::Rules(Rules::Modern));
        host.client.send_command(Command::Start);
        let end = get_time() + COUNTDOWN + MEASUREMENT_DURATION;
        while get_time() < end {
            host.process_event(end).await;
        }
        let boards = host.client.opponents().iter().map(|opponent| &opponent.engine);
        boards.map(|engine| (engine.tally().pieces, engine.time())).collect::<Vec<_>>()
    };
    let bots = futures_util::future::join_all((0..ROOMS).map(watch)).await.concat();
    assert_eq!(bots.len(), ROOMS * MAX_BOTS);
    let seconds = bots.iter().map(|&(_, time)| f64::from(time) / 1e3).sum::<f64>();
    let pace = f64::from(bots.iter().map(|&(pieces, _)| pieces).sum::<u32>()) / seconds;
    let core = read_cpu_times(server.process.child.id())[0] / seconds;
    println!("the strongest bot: {core:.4} of a core each, at {pace:.1} pieces a second");
    assert!(pace > 3.0, "the bots were starved");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parse_size = |word: String| {
        let (players, seats) = word.split_once('/').unwrap_or((&word, "4"));
        players.parse().ok().zip(seats.parse().ok())
    };
    let sizes: Vec<(usize, usize)> = std::env::args().filter_map(parse_size).collect();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    println!(
        "players  room  p50 ms  p99 ms  server core  kB/player  pieces/s  updates/s  clients' core  \
         waited for CPU  corrections"
    );
    for &(players, seats) in if sizes.is_empty() { &[(100, 4), (2000, 4)][..] } else { &sizes } {
        LocalSet::new().run_until(measure_players(players, seats)).await;
    }
    if sizes.is_empty() {
        measure_bots().await;
    }
}
