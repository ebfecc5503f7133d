//! A beam search over the visible pieces. It can be suspended after any node.

use crate::MoveRules;
use crate::evaluation::{Child, Network, Position, QueueAccumulator, ROW, Value, discount};
use std::cmp::Reverse;
use windfall_core::fruit::Piece;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The discounted rewards on the path from the root.
    path_reward: Value,
    /// `path_reward` plus the discounted value of `position`.
    score: Value,
    /// The index of the path's first move.
    root_move: usize,
}

pub(crate) struct Beam {
    queue: Vec<Piece>,
    /// The pieces of `queue` that are dealt at the current depth.
    dealt_count: usize,
    max_dealt_count: usize,
    width: usize,
    rules: MoveRules,
    accumulator: QueueAccumulator,
    /// The discount at the current depth, as a fraction of [`ROW`].
    discount_factor: Value,
    /// The nodes still to expand, best last.
    frontier: Vec<Node>,
    next_frontier: Vec<Node>,
    /// A node must score above this to enter `next_frontier`.
    cutoff_score: Value,
    /// The hash tag and `path_reward` of visited positions.
    transposition_table: Vec<(u32, Value)>,
    children: Vec<Child>,
    best_root_move: usize,
}

fn hash_position(position: &Position, dealt_count: usize) -> u64 {
    let Position { well, hold_piece, chains, meter, .. } = position;
    let meter = meter.map_or(0, |meter| u64::from(meter.ready) << 8 | u64::from(meter.inserted));
    let chains = u64::from(chains.streak) << 1 | u64::from(chains.back_to_back > 0);
    let state = chains << 32 | meter << 16 | (dealt_count as u64) << 3 | *hold_piece as u64;
    let mix = |hash: u64, word: u64| {
        let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    };
    let columns = well.columns();
    let pair = |x: usize| u64::from(columns[2 * x]) << 32 | u64::from(columns[2 * x + 1]);
    // Row 0 is a column's top bit, which a multiplication alone would not mix into the low bits.
    (0..5).fold(mix(0, state), |hash, x| mix(hash, pair(x).swap_bytes()))
}

impl Beam {
    /// `root_moves` are the moves once `dealt_count` pieces of `queue` are dealt, each with a bias.
    pub fn new(
        root_moves: impl Iterator<Item = (Child, Value)>,
        queue: Vec<Piece>,
        dealt_count: usize,
        (depth, width): (usize, usize),
        rules: MoveRules,
    ) -> Self {
        let mut beam = Self {
            max_dealt_count: queue.len().min(dealt_count + depth.max(1) - 1),
            accumulator: Network::trained().accumulate_queue(&queue, dealt_count),
            queue,
            dealt_count,
            width: width.max(1),
            rules,
            discount_factor: ROW,
            frontier: Vec::new(),
            next_frontier: Vec::new(),
            cutoff_score: Value::MIN,
            transposition_table: vec![(0, 0); (64 * width).next_power_of_two()],
            children: Vec::new(),
            best_root_move: 0,
        };
        for (root_move, (child, bias)) in root_moves.enumerate() {
            beam.add_child(&child, bias, root_move);
        }
        beam.advance_depth();
        beam
    }

    #[inline(always)]
    fn apply_discount(&self, value: Value) -> Value {
        (i64::from(value) * i64::from(self.discount_factor) / i64::from(ROW)) as Value
    }

    fn add_child(&mut self, child: &Child, parent_reward: Value, root_move: usize) {
        if child.is_top_out {
            return;
        }
        let path_reward = parent_reward + self.apply_discount(child.reward);
        let hash = hash_position(&child.position, self.dealt_count);
        let (index, tag) =
            (hash as usize & (self.transposition_table.len() - 1), (hash >> 32) as u32);
        let (stored_tag, stored_reward) = self.transposition_table[index];
        if stored_tag == tag && stored_reward >= path_reward {
            return;
        }
        self.transposition_table[index] = (tag, path_reward);
        let value = discount(Network::trained().evaluate(&child.position, &self.accumulator));
        let score = path_reward + self.apply_discount(value);
        if score > self.cutoff_score {
            self.next_frontier.push(Node {
                position: child.position,
                path_reward,
                score,
                root_move,
            });
            if self.next_frontier.len() == 2 * self.width {
                self.prune_next_frontier();
            }
        }
    }

    /// Keeps the best `width` nodes, best first.
    fn prune_next_frontier(&mut self) {
        self.next_frontier.sort_by_key(|node| Reverse(node.score));
        self.next_frontier.truncate(self.width);
        self.cutoff_score = self.next_frontier.last().map_or(Value::MIN, |node| node.score);
    }

    /// Starts the next depth, unless this is the last or all nodes share one root move.
    fn advance_depth(&mut self) {
        self.prune_next_frontier();
        let Some(best) = self.next_frontier.first() else { return };
        self.best_root_move = best.root_move;
        if self.dealt_count < self.max_dealt_count
            && self.next_frontier.iter().any(|node| node.root_move != self.best_root_move)
        {
            self.frontier.extend(self.next_frontier.drain(..).rev());
            self.dealt_count += 1;
            self.discount_factor = discount(self.discount_factor);
            self.cutoff_score = Value::MIN;
            self.accumulator = Network::trained().accumulate_queue(&self.queue, self.dealt_count);
        }
    }

    /// Evaluates about `node_budget` more positions, and returns the exact number.
    pub fn search(&mut self, node_budget: usize) -> usize {
        let (mut children, mut node_count) = (std::mem::take(&mut self.children), 0);
        while node_count < node_budget
            && let Some(node) = self.frontier.pop()
        {
            node.position.expand(self.queue[self.dealt_count - 1], self.rules, &mut children);
            for child in &children {
                self.add_child(child, node.path_reward, node.root_move);
            }
            node_count += children.len().max(1);
            if self.frontier.is_empty() {
                self.advance_depth();
            }
        }
        self.children = children;
        node_count
    }

    pub fn is_done(&self) -> bool {
        self.frontier.is_empty()
    }

    /// The root move of the best node at the deepest completed depth.
    pub fn best_root_move(&self) -> usize {
        self.best_root_move
    }
}
