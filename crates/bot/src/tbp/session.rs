//! The bot's side of a protocol session. A rejected message changes no state.

use super::{FromBot, Move, MoveInfo, ProtocolError, Start, ToBot};
use crate::evaluation::Position;
use crate::{
    BoardVersion, Choice, MoveRules, Objective, Placement, Skill, Thinker, View, Well, placements,
};
use windfall_core::fruit::{Chains, Piece, Placed};
use windfall_core::grid::{HEIGHT, Point, WIDTH};
use windfall_core::{AttackTable, Named, RotationSystem, SpinRule, Time};

const MAX_QUEUE_LENGTH: usize = 10_000;
/// In pieces. The rest of the queue is ignored.
const MAX_SEARCH_DEPTH: usize = 12;
/// Iterative widening: the searches run in this order until a move is requested.
const BEAM_WIDTHS: [usize; 9] = [4, 16, 40, 100, 250, 600, 1500, 4000, 10_000];
/// `placements` is exact for stacks of up to this many rows.
const MAX_EXACT_HEIGHT: i8 = 28;
const OBJECTIVE: Objective = Objective::Attack(AttackTable::Modern);

struct Game {
    well: Well,
    held: Option<Piece>,
    queue: Vec<Piece>,
    chains: Chains,
}

#[derive(Default)]
struct Search {
    /// How many of `BEAM_WIDTHS` are finished.
    completed_count: usize,
    thinker: Option<Thinker>,
    /// The choices of finished searches, best first.
    choices: Vec<Choice>,
    node_count: usize,
}

#[derive(Default)]
pub struct Session {
    game: Option<Game>,
    search: Search,
}

fn check_queue_length(length: usize) -> Result<(), ProtocolError> {
    match length > MAX_QUEUE_LENGTH {
        true => Err(ProtocolError::QueueTooLong { max_length: MAX_QUEUE_LENGTH }),
        false => Ok(()),
    }
}

impl Game {
    fn new(
        Start { hold, queue, combo, back_to_back, board, .. }: Start,
    ) -> Result<Self, ProtocolError> {
        if board.len() != HEIGHT as usize || board.iter().any(|row| row.len() != WIDTH as usize) {
            return Err(ProtocolError::InvalidBoardSize);
        }
        check_queue_length(queue.len())?;
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point(x, y)));
        let well = cells.filter(|at| board[at.1 as usize][at.0 as usize].is_some()).collect();
        let chains = Chains { back_to_back: back_to_back.into(), streak: combo.min(1000) };
        Ok(Self { well, held: hold, queue, chains })
    }

    /// `None` until there is an active piece, and when it cannot spawn.
    fn view(&self) -> Option<View> {
        let (&piece, previews) = self.queue.split_first()?;
        Some(View {
            version: BoardVersion::default(),
            well: self.well,
            solid_rows: 0,
            active: self.well.to_board().entry(piece)?,
            held: self.held,
            can_hold: true,
            previews: previews[..previews.len().min(MAX_SEARCH_DEPTH)].into(),
            chains: self.chains,
            meter: None,
            rotation_system: RotationSystem::Srs,
            spin_rule: SpinRule::TSpin,
            objective: OBJECTIVE,
            gravity: Time::MAX,
        })
    }

    /// The frontend's kicks are unknown, so any rotation system and 180-degree rotations count.
    fn is_reachable(&self, placement: Placement) -> bool {
        let target = placement.canonical().placed;
        let is_reachable_with = |&rotation_system| {
            let rules = MoveRules { rotation_system, spin_rule: None, ..MoveRules::GAME };
            placements(&self.well, target.piece, rules)
                .to_vec()
                .iter()
                .any(|found| found.placed == target)
        };
        self.well.height() > MAX_EXACT_HEIGHT || RotationSystem::ALL.iter().any(is_reachable_with)
    }

    fn play(&mut self, played: Move) -> Result<(), ProtocolError> {
        let fits = |placed: Placed| self.well.to_board().fits(placed);
        let placement = played.placement().filter(|placement| fits(placement.placed));
        let placement = placement.ok_or(ProtocolError::MoveBlocked)?;
        if placement.placed.at.1 >= Well::ROWS {
            return Err(ProtocolError::MoveTooHigh { row_limit: Well::ROWS });
        }
        let piece = placement.placed.piece;
        let (held, dealt) = match (&self.queue[..], self.held) {
            ([active, ..], held) if *active == piece => (held, 1),
            ([active, ..], Some(held)) if held == piece => (Some(*active), 1),
            ([active, next, ..], None) if *next == piece => (Some(*active), 2),
            _ => return Err(ProtocolError::PieceUnavailable),
        };
        if fits(placement.placed.moved(0, -1)) {
            return Err(ProtocolError::MoveFloating);
        }
        if !self.is_reachable(placement) {
            return Err(ProtocolError::MoveUnreachable);
        }
        let Self { well, chains, .. } = *self;
        let before = Position {
            well,
            solid_rows: 0,
            hold_piece: piece,
            chains,
            meter: None,
            objective: OBJECTIVE,
        };
        let after = before.play(piece, placement).position;
        (self.well, self.chains, self.held) = (after.well, after.chains, held);
        self.queue.drain(..dealt);
        Ok(())
    }
}

impl Session {
    /// The first message of a session.
    pub fn info() -> FromBot {
        FromBot::Info {
            name: "Windfall".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "the Windfall project".into(),
            features: Vec::new(),
        }
    }

    /// Handles `message` and returns its reply, if it has one. The caller handles `quit`.
    pub fn receive(&mut self, message: ToBot) -> Option<FromBot> {
        self.handle_message(message).unwrap_or_else(|error| Some(error.into()))
    }

    fn handle_message(&mut self, message: ToBot) -> Result<Option<FromBot>, ProtocolError> {
        let game = self.game.as_mut();
        let not_started = |message_type| ProtocolError::NotStarted { message_type };
        match message {
            ToBot::Rules { .. } => return Ok(Some(FromBot::Ready)),
            ToBot::Quit | ToBot::Unknown => return Ok(None),
            ToBot::Suggest if game.is_some() => return Ok(Some(self.suggest())),
            ToBot::Suggest => return Err(not_started("suggest")),
            ToBot::Start(start) => self.game = Some(Game::new(start)?),
            ToBot::Stop => self.game = None,
            ToBot::Play { r#move } => game.ok_or_else(|| not_started("play"))?.play(r#move)?,
            ToBot::NewPiece { piece } => {
                // A `new_piece` may be in flight when `stop` is sent.
                let Some(game) = game else { return Ok(None) };
                check_queue_length(game.queue.len() + 1)?;
                game.queue.push(piece);
            }
        }
        self.search = Search::default();
        Ok(None)
    }

    fn suggest(&mut self) -> FromBot {
        while self.search.completed_count == 0 && self.think(usize::MAX) {}
        let Search { choices, thinker, node_count, .. } = &self.search;
        let moves = choices.iter().map(|choice| choice.placement.into()).collect();
        let nodes = node_count + thinker.as_ref().map_or(0, Thinker::node_count);
        FromBot::Suggestion { moves, move_info: MoveInfo { nodes } }
    }

    /// Evaluates about `node_budget` more positions. Returns false when no search remains.
    pub fn think(&mut self, node_budget: usize) -> bool {
        let search = &mut self.search;
        let start_search = || {
            let (width, view) =
                (*BEAM_WIDTHS.get(search.completed_count)?, self.game.as_ref()?.view()?);
            let skill = Skill {
                depth: MAX_SEARCH_DEPTH,
                half_turns: false,
                ..Skill::without_mistakes(width)
            };
            Some(Thinker::new(&view, skill, 0))
        };
        let Some(mut thinker) = search.thinker.take().or_else(start_search) else { return false };
        match thinker.think(node_budget) {
            Some(choice) => {
                search.choices.retain(|&other| other != choice);
                search.choices.insert(0, choice);
                search.node_count += thinker.node_count();
                search.completed_count += 1;
            }
            None => search.thinker = Some(thinker),
        }
        true
    }
}
