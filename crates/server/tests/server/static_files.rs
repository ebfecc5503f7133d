//! Static files, and errors at startup.

use crate::support::*;
use std::io::Read;

#[tokio::test]
async fn files_are_gzipped_revalidated_and_reloaded_when_changed() {
    let server = Server::start(&[]);
    let (address, dist) = (server.address, server.directory.path().join("dist"));
    let page = "<p>Windfall</p>".repeat(100);
    std::fs::write(dist.join("index.html"), &page).unwrap();
    std::fs::write(dist.join("assets/game-1f2e.wasm"), b"\0asm").unwrap();

    let (head, body) = http_get(address, "/?room=A", "Accept-Encoding: br, gzip\r\n").await;
    for line in [
        "200 ok",
        "content-encoding: gzip",
        "cache-control: no-cache",
        "origin: *",
        "text/html; charset=utf-8",
        "vary: accept-encoding",
        "nosniff",
    ] {
        assert!(head.contains(line), "{line} is not in {head}");
    }
    let mut decompressed = String::new();
    flate2::read::GzDecoder::new(&body[..]).read_to_string(&mut decompressed).unwrap();
    assert_eq!(decompressed, page);
    assert_eq!(http_get(address, "/", "Accept-Encoding: gzip;q=0\r\n").await.1, page.as_bytes());

    let etag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let revalidate = format!("If-None-Match: {etag}\r\n");
    assert!(http_get(address, "/index.html", &revalidate).await.0.contains("304"));
    let revalidate_gzip = format!("{revalidate}Accept-Encoding: gzip\r\n");
    assert!(http_get(address, "/", &revalidate_gzip).await.0.contains("304"));
    std::fs::write(dist.join("index.html"), "new").unwrap();
    assert_eq!(http_get(address, "/index.html", &revalidate_gzip).await.1, b"new");

    let (head, _) = http_get(address, "/assets/game-1f2e.wasm", "").await;
    assert!(head.contains("immutable") && head.contains("content-type: application/wasm\r"));
    let (head, _) = http_get(address, "/assets/missing-1f2e.wasm", "").await;
    assert!(head.contains(" 404 ") && !head.contains("immutable"));
}

#[tokio::test]
async fn hidden_files_and_paths_outside_the_directory_are_not_served() {
    let server = Server::start(&[]);
    std::fs::write(server.directory.path().join("dist/.secret"), "").unwrap();
    let absolute = format!("/{}/log", server.directory.path().display());
    for path in [
        "/../log",
        "/%2e%2e/log",
        "/assets/..%2f..%2flog",
        "/.secret",
        "/%2esecret",
        "/assets",
        &absolute,
    ] {
        assert!(http_get(server.address, path, "").await.0.contains(" 404 "), "{path}");
    }
}

#[test]
fn a_startup_error_names_its_cause() {
    let other = Server::start(&[]);
    let address = other.address.to_string();
    for (arguments, cause) in [
        (&["--assets", "no-such-directory"][..], "no-such-directory"),
        (&["--assets", ".", "--listen", &address], "cannot listen on 127.0.0.1"),
        (&["--allow-origin", "example.com"], "with its scheme"),
        (&["--trusted-proxy", "example.com"], "an IP address or a CIDR range"),
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_windfall-server"));
        let output = command.args(arguments).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{cause}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn compression_does_not_run_on_the_rooms_thread() {
    let server = Server::start(&[]);
    let script: String = (0..300_000u64).map(|index| format!("{:x};", index * index)).collect();
    std::fs::write(server.directory.path().join("dist/large.js"), &script).unwrap();
    let (_, body) = http_get(server.address, "/large.js", "Accept-Encoding: gzip\r\n").await;
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(&body[..])).unwrap(), script);

    let get_cpu_time = |thread_name: &str| -> u64 {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", server.process.child.id())).unwrap();
        let read = |task: &std::path::Path, file| std::fs::read_to_string(task.join(file)).unwrap();
        let paths = tasks.map(|task| task.unwrap().path());
        let matching = paths.filter(|task| read(task, "comm").trim() == thread_name);
        matching
            .map(|task| read(&task, "schedstat").split(' ').next().unwrap().parse::<u64>().unwrap())
            .sum()
    };
    assert!(get_cpu_time("compression") > 2 * get_cpu_time("windfall-server"));
}
