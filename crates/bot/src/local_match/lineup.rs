//! Who sits in each seat of a local match, and its stored text form.

use crate::{BotError, Level};
use std::fmt;
use std::str::FromStr;
use windfall_core::Named;

pub const MAX_SEATS: usize = 16;

const HUMAN: &str = "human";
const FIRST_TO: &str = "first-to=";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// The caller supplies the inputs.
    Human,
    Bot(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatConfig {
    pub controller: Controller,
    /// Rounds won in the series.
    pub wins: u32,
    pub team: Option<u8>,
}

/// What lasts from one round of a series to the next.
///
/// Its text form is stored data. It is an optional `first-to=N`, then `CONTROLLER:WINS` or
/// `CONTROLLER:WINS:TEAM` for each seat, separated by spaces.
///
/// ```
/// use windfall_bot::{Controller, Level, Lineup};
///
/// let lineup: Lineup = "first-to=3 human:2 storm:1".parse()?;
/// assert_eq!(lineup.seats[1].controller, Controller::Bot(Level::Storm));
/// assert_eq!(lineup.to_string(), "first-to=3 human:2 storm:1");
/// # Ok::<(), windfall_bot::BotError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineup {
    pub seats: Vec<SeatConfig>,
    /// The wins that take the series. With `None`, it never ends.
    pub first_to: Option<u32>,
}

impl Lineup {
    /// An endless series with no teams and no wins.
    pub fn new(controllers: impl IntoIterator<Item = Controller>) -> Self {
        let seats = controllers.into_iter().map(|controller| SeatConfig {
            controller,
            wins: 0,
            team: None,
        });
        Self { seats: seats.collect(), first_to: None }
    }
}

impl fmt::Display for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(wins) = self.first_to {
            write!(f, "{FIRST_TO}{wins} ")?;
        }
        for (index, SeatConfig { controller, wins, team }) in self.seats.iter().enumerate() {
            let name = match controller {
                Controller::Human => HUMAN,
                Controller::Bot(level) => level.name(),
            };
            write!(f, "{}{name}:{wins}", if index > 0 { " " } else { "" })?;
            team.map_or(Ok(()), |team| write!(f, ":{}", u32::from(team)))?;
        }
        Ok(())
    }
}

fn parse_seat(token: &str) -> Option<SeatConfig> {
    let mut fields = token.splitn(3, ':');
    let controller = match fields.next()? {
        HUMAN => Controller::Human,
        name => Controller::Bot(Level::parse("level", name).ok()?),
    };
    let wins = fields.next()?.parse().ok()?;
    let team = fields.next().map(str::parse).transpose().ok()?;
    Some(SeatConfig { controller, wins, team })
}

impl FromStr for Lineup {
    type Err = BotError;

    fn from_str(text: &str) -> Result<Self, BotError> {
        let mut lineup = Self::default();
        for (token_index, token) in text.split_ascii_whitespace().enumerate() {
            let error = BotError::InvalidLineup { token_index };
            match token.strip_prefix(FIRST_TO) {
                Some(wins) => {
                    lineup.first_to = Some(wins.parse().ok().filter(|&wins| wins > 0).ok_or(error)?)
                }
                None if lineup.seats.len() == MAX_SEATS => return Err(error),
                None => lineup.seats.push(parse_seat(token).ok_or(error)?),
            }
        }
        Ok(lineup)
    }
}
