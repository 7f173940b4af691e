//! What a running process has used, from Linux's `/proc`.

use anyhow::{Context, Result};

const TICKS_PER_SECOND: f64 = 100.0;

/// The processor time that a process has used, in user code and in the kernel.
pub fn processor_seconds(process: u32) -> Result<f64> {
    let stat = read(process, "stat")?;
    // The name, in brackets, may hold spaces.
    let (_, after_name) = stat.rsplit_once(')').context("no name in /proc/PID/stat")?;
    let mut ticks = 0.0;
    for field in after_name.split_whitespace().skip(11).take(2) {
        ticks += field.parse::<f64>()?;
    }
    Ok(ticks / TICKS_PER_SECOND)
}

/// The most memory that was resident at any time.
pub fn peak_megabytes(process: u32) -> Result<f64> {
    let status = read(process, "status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    let kibibytes: f64 = line.trim().trim_end_matches(" kB").parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

fn read(process: u32, file: &str) -> Result<String> {
    std::fs::read_to_string(format!("/proc/{process}/{file}"))
        .context("--scale reads Linux's /proc")
}
