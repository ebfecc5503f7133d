//! Plays two programs that implement the Tetris Bot Protocol against each other under Modern rules.

#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod seat;
#[cfg(target_os = "linux")]
mod series;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    #[cfg(target_os = "linux")]
    return series::run();
    #[cfg(not(target_os = "linux"))]
    Err("the arena reads other processes' clocks, which needs Linux".into())
}
