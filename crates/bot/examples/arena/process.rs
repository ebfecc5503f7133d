//! A bot's process. It is stopped outside its turn, and its search is limited in CPU time.

use crate::Result;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::time::ClockId;
use nix::unistd::Pid;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use windfall_bot::tbp::{FromBot, Move, ToBot};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// The number of time slices that a bot may use without a suggestion before it forfeits.
const MAX_ATTEMPTS: usize = 10;

pub struct BotProcess {
    pub name: String,
    child: Child,
    replies: Receiver<String>,
    /// The total CPU time granted to it.
    cpu_budget: Duration,
    initial_cpu_time: Duration,
    turn_count: u32,
}

impl BotProcess {
    pub fn launch(path: &Path) -> Result<Self> {
        // In our own group, a stopped bot would be hung up when a shell leaves us in the
        // background.
        let mut command = Command::new(path);
        let spawned = command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| format!("{}: {error}", path.display()))?;
        let lines = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        let (sender, replies) = channel();
        std::thread::spawn(move || {
            lines.map_while(|line| line.ok()).try_for_each(|l| sender.send(l))
        });
        let (name, none) = (path.display().to_string(), Duration::ZERO);
        let mut process =
            Self { name, child, replies, cpu_budget: none, initial_cpu_time: none, turn_count: 0 };
        let FromBot::Info { name, .. } = process.receive()? else {
            return Err(format!("{} did not begin with info", process.name).into());
        };
        process.name = name;
        process.send(&ToBot::Rules { randomizer: Some("seven_bag".into()) })?;
        if process.receive()? != FromBot::Ready {
            return Err(format!("{} did not answer rules with ready", process.name).into());
        }
        process.pause()?;
        process.initial_cpu_time = process.read_cpu_time()?;
        process.cpu_budget = process.initial_cpu_time;
        Ok(process)
    }

    /// A stopped bot reads it at its next turn.
    pub fn send(&mut self, message: &ToBot) -> Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        Ok(self.child.stdin.as_mut().ok_or("no input")?.write_all(line.as_bytes())?)
    }

    fn receive(&mut self) -> Result<FromBot> {
        loop {
            let line = self.replies.recv_timeout(REPLY_TIMEOUT);
            let line = line.map_err(|error| format!("no answer from {}: {error}", self.name))?;
            match serde_json::from_str(&line).map_err(|error| format!("{}: {error}", self.name))? {
                FromBot::Unknown => {}
                FromBot::Error { reason } => return Err(format!("{}: {reason}", self.name).into()),
                message => return Ok(message),
            }
        }
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    fn pause(&self) -> Result<()> {
        kill(self.pid(), Signal::SIGSTOP)?;
        match waitpid(self.pid(), Some(WaitPidFlag::WUNTRACED))? {
            WaitStatus::Stopped(..) => Ok(()),
            status => Err(format!("{} ended: {status:?}", self.name).into()),
        }
    }

    /// The time of all its threads. It is exact only while they are stopped.
    fn read_cpu_time(&self) -> Result<Duration> {
        Ok(ClockId::pid_cpu_clock_id(self.pid())?.now()?.into())
    }

    /// Resumes it until it has used `cpu_budget`, or has been idle for 20 slices.
    fn run(&mut self, time_slice: Duration) -> Result<()> {
        let (mut used, mut idle_slices) = (self.read_cpu_time()?, 0);
        // An overrun is deducted from the next turn, by at most half of `time_slice`.
        let until = self.cpu_budget.max(used + time_slice / 2);
        while used + time_slice / 10 < until && idle_slices < 20 {
            kill(self.pid(), Signal::SIGCONT)?;
            std::thread::sleep(until - used);
            self.pause()?;
            let before = std::mem::replace(&mut used, self.read_cpu_time()?);
            idle_slices = if used - before < (until - before) / 20 { idle_slices + 1 } else { 0 };
        }
        // Unused time does not accumulate.
        self.cpu_budget = self.cpu_budget.min(used + time_slice);
        Ok(())
    }

    /// Its moves after `time_slice` more of processor time, best first.
    pub fn suggest(&mut self, time_slice: Duration) -> Result<Vec<Move>> {
        self.cpu_budget += time_slice;
        self.turn_count += 1;
        for _ in 0..MAX_ATTEMPTS {
            self.run(time_slice)?;
            self.send(&ToBot::Suggest)?;
            kill(self.pid(), Signal::SIGCONT)?;
            let reply = self.receive()?;
            self.pause()?;
            match reply {
                FromBot::Suggestion { moves, .. } if moves.is_empty() => {}
                FromBot::Suggestion { moves, .. } => return Ok(moves),
                other => return Err(format!("{} answered with {other:?}", self.name).into()),
            }
        }
        Ok(Vec::new())
    }

    pub fn mean_cpu_time(&self) -> Result<Duration> {
        Ok((self.read_cpu_time()? - self.initial_cpu_time) / self.turn_count.max(1))
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
