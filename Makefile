PORT ?= 8080

export WINDFALL_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/windfall
export RUSTUP_TOOLCHAIN := 1.96.0
export PATH := $(WINDFALL_TOOLS)/conda/bin:$(WINDFALL_TOOLS)/bin:$(PATH):/usr/sbin
# Old versions of make look commands up in the PATH that they were started with.
SHELL := /usr/bin/env bash
# Cargo would look for the job server of `make -j`, which is not passed to it.
unexport MAKEFLAGS MFLAGS

# Building the standard library for size, with no panic text, takes a quarter off the wasm.
# MIR inlining, which is off by default in builds for size, takes 2% more.
SMALL_WASM := RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort \
	CARGO_UNSTABLE_BUILD_STD_FEATURES=optimize_for_size CARGO_UNSTABLE_PANIC_IMMEDIATE_ABORT=true \
	CARGO_PROFILE_WEB_PANIC=immediate-abort \
	CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-Zlocation-detail=none -Zinline-mir=yes"

DEBUG_DIST := target/debug-dist
WASM_TESTS := cargo test --locked -p windfall-wasm --target wasm32-unknown-unknown

.PHONY: play dev dist debug-dist check check-server check-libraries check-web test cases lint static-checks
.PHONY: bench release check-release pictures tools

play: dist
	cargo run --locked --release -p windfall-server -- --listen 127.0.0.1:$(PORT) --assets dist --log warn --shutdown-seconds 0

tools:
	@scripts/tools.sh build

dist: tools
	$(SMALL_WASM) trunk build --release --skip-version-check

# Serves a debug build, and reloads the page whenever a source file changes.
dev: tools
	trunk serve --skip-version-check --dist $(DEBUG_DIST) --port $(PORT)

debug-dist: tools
	trunk --log warn build --skip-version-check --dist $(DEBUG_DIST)

# The quick loop: everything that needs no browser and no release build.
check: tools
	$(MAKE) --no-print-directory -j3 check-server check-libraries check-web

# These tests mostly wait for timeouts, so they all run at once.
check-server:
	cargo test --locked -p windfall-server --quiet -- --test-threads 32

check-libraries:
	cargo test --locked --workspace --exclude windfall-server --quiet
	$(WASM_TESTS)

check-web: debug-dist
	$(MAKE) --no-print-directory static-checks
	WINDFALL_DIST=$(abspath $(DEBUG_DIST)) node --import tsx --test --test-reporter=dot tests/node/*.test.js

test: dist
	@scripts/tools.sh test
	cargo test --locked --workspace
	$(WASM_TESTS)
	node --import tsx --test --test-concurrency=1 tests/node/*.test.js tests/browser/*.test.js

# Compares the rules with an independent engine's answers, in the directory WINDFALL_CASES.
cases: tools
	cargo test --locked --workspace -- --ignored

# The type checker needs the declarations that a build writes.
lint: dist
	$(MAKE) --no-print-directory static-checks

static-checks:
	cargo fmt --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked -p 'windfall*-js' -p 'windfall-wasm*' --all-targets --target wasm32-unknown-unknown -- -D warnings
	npx biome ci --error-on-warnings
	for project in web web/offline web/build; do npx tsc -p $$project || exit; done

release: dist
	cargo build --locked --release -p windfall-server -p windfall-bot
	scripts/release.sh

# Builds and installs the tree in each other way that the docs offer, which takes minutes.
check-release: release
	node --test --test-concurrency=1 tests/release/*.test.js

# Takes the manual's screenshots again.
pictures: dist
	@scripts/tools.sh test
	node scripts/pictures.js

bench: dist
	@scripts/tools.sh test
	cargo run --locked --release -p windfall-core --example dice_players
	cargo bench --locked -p windfall-server --bench load -- 100 2000 3000 4000 1024/16
	cargo build --locked --release -p windfall-bot --no-default-features --example moves_wasm --target wasm32-unknown-unknown
	cargo build --locked --release -p windfall-bot --bins --examples
	target/release/examples/moves --wasm target/wasm32-unknown-unknown/release/examples/moves_wasm.wasm \
		$(PERFT_PEER:%=--perft-peer %) $(MESSY_PEER:%=--messy-peer %)
	target/release/examples/levels
	$(if $(BOT_PEER),target/release/examples/arena target/release/windfall-bot $(BOT_PEER) --expect 0.667)
	target/release/examples/perfect_clears $(SOLVER_PEER)
	node tests/bench/coach.js
	node tests/bench/fumen.js
	node tests/bench/engine.js
	cargo build --locked -p windfall-server
	node tests/bench/play.js
	node tests/bench/long.js
	node tests/bench/storage.js
	node tests/bench/page.js $(PAGE_PEERS)
