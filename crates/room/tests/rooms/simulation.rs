//! The test harness: one room, its clients, and a simulated TCP link for each.

use crate::scripted_player::{ScriptedPlayer, plan_buttons};
use std::collections::VecDeque;
use windfall_core::random::{Random, Stream};
use windfall_core::{Action, Button, Engine, Event};
use windfall_room::limits::COUNTDOWN;
use windfall_room::protocol::{ServerMessage, encode};
use windfall_room::{
    Client, Command, ConnectionId, Garbage, Millis, Notice, Output, Reason, Room, RoundRecord,
    Rules,
};

/// The clients' clock minus the server's.
const CLOCK_SKEW: Millis = 1_000_000;

/// One direction of a link: messages in order, each with its arrival time.
pub struct Channel<T> {
    messages: VecDeque<(Millis, T)>,
    /// A stalled channel delivers nothing and loses nothing.
    pub is_stalled: bool,
}

impl<T> Channel<T> {
    fn new() -> Self {
        Self { messages: VecDeque::new(), is_stalled: false }
    }

    fn push(&mut self, arrival_time: Millis, message: T) {
        let earliest_time = self.messages.back().map_or(0, |last| last.0);
        self.messages.push_back((arrival_time.max(earliest_time), message));
    }

    fn next_arrival_time(&self) -> Option<Millis> {
        Some(self.messages.front().filter(|_| !self.is_stalled)?.0)
    }

    fn pop(&mut self, now: Millis) -> Option<T> {
        self.next_arrival_time().filter(|&time| time <= now)?;
        Some(self.messages.pop_front()?.1)
    }
}

pub struct Player {
    pub client: Client,
    pub script: Option<ScriptedPlayer>,
    /// The one-way delay is `latency` plus up to `jitter`.
    pub latency: Millis,
    pub jitter: Millis,
    /// A frozen page runs no timers and reads no messages.
    pub is_frozen: bool,
    pub close_reason: Option<Reason>,
    /// The lines and the attack of each lock on this client.
    pub locks: Vec<(u8, u8)>,
    /// All garbage that the server sent to this player's connections.
    pub garbage: Vec<Garbage>,
    pub notices: Vec<Notice>,
    pub records: Vec<RoundRecord>,
    pub connection: Option<ConnectionId>,
    pub uplink: Channel<Vec<u8>>,
    pub downlink: Channel<Output>,
}

pub struct Simulation {
    pub now: Millis,
    pub room: Room,
    pub players: Vec<Player>,
    pub random: Random,
    last_connection: ConnectionId,
}

pub fn create_client(index: usize) -> Client {
    Client::new([index as u8; 16], &format!("P{index}"), true)
}

pub fn are_engines_equal(left: &Engine, right: &Engine) -> bool {
    encode(left) == encode(right)
}

impl Simulation {
    pub fn new_lobby(seed: u64, player_count: usize) -> Self {
        let (room, random) = (Room::new(seed), Random::new(seed, Stream::Faces));
        let mut sim = Self { now: 0, room, players: Vec::new(), random, last_connection: 0 };
        for index in 0..player_count {
            sim.add_client(create_client(index));
        }
        sim
    }

    /// A room at time 0 of a round.
    pub fn new_round(rules: Rules, player_count: usize) -> Self {
        let mut sim = Self::new_lobby(1, player_count);
        sim.send_command(0, Command::Rules(rules));
        sim.start_round();
        sim
    }

    pub fn start_round(&mut self) {
        self.send_command(0, Command::Start);
        self.run_for(COUNTDOWN);
    }

    /// Returns the new player's index.
    pub fn add_client(&mut self, client: Client) -> usize {
        self.players.push(Player {
            client,
            script: None,
            latency: 0,
            jitter: 0,
            is_frozen: false,
            close_reason: None,
            locks: Vec::new(),
            garbage: Vec::new(),
            notices: Vec::new(),
            records: Vec::new(),
            connection: None,
            uplink: Channel::new(),
            downlink: Channel::new(),
        });
        self.connect(self.players.len() - 1);
        self.players.len() - 1
    }

    pub fn connect(&mut self, index: usize) {
        self.disconnect(index, false);
        self.last_connection += 1;
        let player = &mut self.players[index];
        (player.connection, player.close_reason) = (Some(self.last_connection), None);
        player.client.connect();
        self.run_for(0);
    }

    /// Drops the messages in flight, and tells the server only if `is_server_notified`.
    pub fn disconnect(&mut self, index: usize, is_server_notified: bool) {
        let player = &mut self.players[index];
        (player.uplink, player.downlink) = (Channel::new(), Channel::new());
        player.client.disconnect();
        if let Some(connection) = player.connection.take().filter(|_| is_server_notified) {
            self.room.disconnect(self.now, connection);
        }
    }

    /// Replaces the client with a new one that has the same key.
    pub fn reload(&mut self, index: usize) {
        self.disconnect(index, true);
        self.players[index].client = create_client(index);
        self.connect(index);
    }

    pub fn set_stalled(&mut self, index: usize, is_stalled: bool) {
        let player = &mut self.players[index];
        (player.uplink.is_stalled, player.downlink.is_stalled) = (is_stalled, is_stalled);
    }

    pub fn client_time(&self) -> Millis {
        self.now + CLOCK_SKEW
    }

    pub fn send_command(&mut self, index: usize, command: Command) {
        self.players[index].client.send_command(command);
        self.run_for(0);
    }

    pub fn apply_action(&mut self, index: usize, action: Action) {
        let now = self.client_time();
        self.players[index].client.apply_action(action, now);
        self.run_for(0);
    }

    pub fn tap_buttons(&mut self, index: usize, buttons: &[Button]) {
        for &button in buttons {
            self.apply_action(index, Action::Tap(button));
            self.run_for(10);
        }
    }

    /// Sends `bytes` on the player's connection, without their client.
    pub fn send_raw(&mut self, index: usize, bytes: &[u8]) {
        self.players[index].uplink.push(self.now, bytes.into());
        self.run_for(0);
    }

    pub fn server_engine(&self, index: usize) -> &Engine {
        self.room.engine(self.players[index].client.id()).expect("the player is in the round")
    }

    pub fn client_engine(&self, index: usize) -> &Engine {
        self.players[index].client.engine().expect("the player is in the round")
    }

    pub fn places(&self) -> Vec<u8> {
        self.room.roster().standings.iter().map(|standing| standing.place).collect()
    }

    /// The garbage rows that the server's board has received.
    pub fn received_rows(&self, index: usize) -> u32 {
        self.server_engine(index).fruit().unwrap().garbage().received
    }

    /// The garbage rows that the locks on the player's client sent.
    pub fn sent_rows(&self, index: usize) -> u32 {
        self.players[index].locks.iter().map(|lock| u32::from(lock.1)).sum()
    }

    /// Places pieces quickly until one clears exactly `lines`.
    pub fn play_until_clear(&mut self, index: usize, lines: u8) {
        for _ in 0..200 {
            let buttons = plan_buttons(self.client_engine(index), lines.into());
            self.tap_buttons(index, &buttons.expect("the game is not over"));
            if self.players[index].locks.last().is_some_and(|lock| lock.0 == lines) {
                return;
            }
        }
        panic!("no clear of {lines} lines in 200 pieces");
    }

    pub fn top_out(&mut self, index: usize) {
        while !self.client_engine(index).is_over() {
            self.tap_buttons(index, &[Button::HardDrop]);
        }
    }

    /// Compares every connected client's boards and roster with the server's.
    pub fn assert_in_sync(&self, context: &str) {
        for player in self.players.iter().filter(|player| player.connection.is_some()) {
            let client = &player.client;
            let own = client.engine().map(|engine| (client.id(), engine));
            let opponents = client.opponents().iter().map(|board| (board.id, &board.engine));
            let boards: Vec<_> = opponents.chain(own).collect();
            assert_eq!(boards.len(), self.room.roster().standings.len(), "{context}");
            for (id, engine) in boards {
                let is_equal = are_engines_equal(engine, self.room.engine(id).unwrap());
                assert!(is_equal, "{context}: board {id} differs on client {}", client.id());
            }
            assert_eq!(*client.roster(), self.room.roster(), "{context}");
        }
    }

    pub fn run_for(&mut self, duration: Millis) {
        self.run_until(duration, |_| false);
    }

    /// Returns false if `timeout` elapsed before `condition` held.
    pub fn run_until(&mut self, timeout: Millis, condition: impl Fn(&Self) -> bool) -> bool {
        let deadline = self.now + timeout;
        loop {
            self.process_events();
            if condition(self) {
                return true;
            }
            let event_time = self.next_event_time().unwrap_or(Millis::MAX);
            self.now = event_time.clamp(self.now, deadline);
            if event_time > deadline {
                self.process_events();
                return condition(self);
            }
        }
    }

    fn next_event_time(&self) -> Option<Millis> {
        let get_time = |player: &Player| {
            let script_time = player.script.as_ref().map(ScriptedPlayer::next_event_time);
            let timers = [player.client.next_event_time(), script_time].into_iter().flatten();
            let page_times = timers.map(|time| time.saturating_sub(CLOCK_SKEW));
            let page_times = page_times.chain(player.downlink.next_arrival_time());
            page_times.filter(|_| !player.is_frozen).chain(player.uplink.next_arrival_time()).min()
        };
        self.players.iter().filter_map(get_time).chain(self.room.next_event_time()).min()
    }

    fn process_events(&mut self) {
        let (now, client_time) = (self.now, self.client_time());
        for player in &mut self.players {
            if !player.is_frozen {
                player.run_page(now, client_time);
            }
            while let Some(message) = player.client.take_message() {
                player.uplink.push(now + player.sample_delay(&mut self.random), message);
            }
        }
        self.room.advance(now);
        self.dispatch_outputs();
        for index in 0..self.players.len() {
            while let Some(message) = self.players[index].uplink.pop(now) {
                let Some(connection) = self.players[index].connection else { continue };
                self.room.receive(now, connection, &message);
                self.dispatch_outputs();
            }
        }
    }

    fn dispatch_outputs(&mut self) {
        for (connection, output) in self.room.take_outputs() {
            let is_receiver = |player: &&mut Player| player.connection == Some(connection);
            let Some(player) = self.players.iter_mut().find(is_receiver) else { continue };
            match &output {
                Output::Send(bytes) => {
                    let message = ServerMessage::decode_next(&mut &**bytes).unwrap();
                    if let ServerMessage::Penalty(garbage) = message {
                        player.garbage.push(garbage);
                    }
                }
                Output::Close(reason) => {
                    (player.connection, player.close_reason) = (None, Some(*reason));
                }
            }
            player.downlink.push(self.now + player.sample_delay(&mut self.random), output);
        }
    }
}

impl Player {
    fn sample_delay(&self, random: &mut Random) -> Millis {
        self.latency + Millis::from(random.below(self.jitter as u32 + 1))
    }

    fn run_page(&mut self, now: Millis, client_time: Millis) {
        while let Some(output) = self.downlink.pop(now) {
            match output {
                Output::Send(bytes) => self.client.receive(client_time, &bytes).unwrap(),
                Output::Close(_) => self.client.disconnect(),
            }
        }
        if let Some(script) = &mut self.script {
            script.play(&mut self.client, client_time);
        }
        if self.client.next_event_time().is_some_and(|time| time <= client_time) {
            self.client.advance(client_time);
        }
        for event in self.client.take_events() {
            if let Event::Lock(lock) = event {
                self.locks.push((lock.lines, lock.attack));
            }
        }
        self.notices.extend(self.client.take_notice());
        self.records.extend(std::iter::from_fn(|| self.client.take_round_record()));
    }
}
