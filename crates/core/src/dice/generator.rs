use super::{Cluster, Die, Difficulty};
use crate::PREVIEWS;
use crate::grid::Point;
use crate::random::{Random, Stream};
use serde::{Deserialize, Serialize};

/// Smallest first, so that the shapes of a difficulty are a prefix.
const SHAPES: [&[(i8, i8)]; 9] = [
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(0, 0), (1, 0), (2, 0), (3, 0)],
    &[(0, 0), (1, 0), (2, 0), (2, 1)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1)],
    &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
];

/// Generates the pieces and rolls their dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PieceGenerator {
    difficulty: Difficulty,
    shapes: Random,
    faces: Random,
    upcoming: Vec<Cluster>,
}

impl PieceGenerator {
    pub fn new(difficulty: Difficulty, seed: u64) -> Self {
        let (shapes, faces) = (Random::new(seed, Stream::Pieces), Random::new(seed, Stream::Faces));
        let mut generator = Self { difficulty, shapes, faces, upcoming: Vec::new() };
        for _ in 0..PREVIEWS {
            generator.roll();
        }
        generator
    }

    fn roll(&mut self) {
        let settings = self.difficulty.settings();
        let allowed = SHAPES.iter().filter(|shape| shape.len() <= settings.max_dice).count();
        let mut cluster = Cluster::default();
        for &(x, y) in *self.shapes.pick(&SHAPES[..allowed]) {
            let die = if self.faces.below(100) < settings.wild_percent {
                Die::WILD
            } else {
                let sides = *self.faces.pick(settings.sides);
                Die { face: 1 + self.faces.below(sides.into()) as u8, sides }
            };
            cluster.add(Point(x, y), die);
        }
        self.upcoming.push(cluster);
    }

    pub fn deal(&mut self) -> Cluster {
        self.roll();
        self.upcoming.remove(0)
    }

    pub fn previews(&self) -> &[Cluster] {
        &self.upcoming
    }
}
