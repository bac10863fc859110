# Short names for the CMake presets. `make` builds; the targets that say so install missing Debian 12 packages.
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
BUILD = cmake --build -j $(JOBS) --preset

.PHONY: all deps demo test lint sanitize bench install docs format clean
.NOTPARALLEL:

all:
	@test -f build/release/build.ninja || cmake --preset release || { scripts/packages list build; exit 1; }
	@$(BUILD) release

deps:
	@scripts/packages install build

demo: deps all
	build/release/bin/ridge analyze examples/jacobi-mi250x -k JacobiIterationKernel -b top sol memchart
	@echo
	@echo "That capture is constructed, not recorded: see examples/jacobi-mi250x/README.md."

test: test-release
sanitize: test-sanitize

test-%:
	@scripts/packages install build test
	@cmake --preset $* --log-level=WARNING || { scripts/packages list build test; exit 1; }
	@$(BUILD) $* --target ridge-tests
	@ctest --preset $* -j $(JOBS)

lint:
	@scripts/packages install build test lint
	@cmake --preset release --log-level=WARNING
	@scripts/lint

bench: deps all
	@scripts/packages install bench
	@$(BUILD) release --target ridge-synthesize
	@bench/run

install: all
	cmake --install build/release --strip --prefix "$(PREFIX)"

docs: all
	sed -i '/^|/d' docs/vocabulary.md
	build/release/bin/ridge metrics list -b vocabulary --format markdown | grep '^|' >>docs/vocabulary.md

format:
	find src tests bench tools -name '*.cpp' -o -name '*.h' | xargs clang-format-22 -i

clean:
	rm -rf build
