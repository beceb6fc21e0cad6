# make          the module, its types and the demo
# make demo     that, served on loopback
# make check    lint, the core and a few pictures
# make test     everything that CI runs
# make soak     the fault and model tests, at length
# make bench    beside the peers; SUITES=regexp and ENGINES=regexp pick, and SAVE=1 rewrites the figures in docs/
# make format

EMCC ?= emcc
CHROMIUM ?= $(firstword $(shell command -v chromium chromium-browser google-chrome) chromium)
FIREFOX ?= $(firstword $(shell command -v firefox-esr firefox) firefox-esr)
WEBKIT_DRIVER ?= WebKitWebDriver
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
PORT ?= 8000
CORES ?= $(shell getconf _NPROCESSORS_ONLN)
export EMCC CHROMIUM FIREFOX WEBKIT_DRIVER

include src/flags.mk

BUILD ?= tests/build
BIN := node_modules/.bin
PACKAGES := node_modules/.package-lock.json
MODULE := web/generated/wasm.js
BOUNDARY := web/generated/boundary.js
# Each part is linted alone, which shows that it includes what it uses.
CORE_PARTS := $(shell find src -mindepth 2 -name '*.c')
CORE_INPUTS := $(shell find src -type f) tools/embed.js tools/sources.js tools/split.js
WEB_SOURCES := $(shell find web -name '*.js')
# Written by hand, for what JSDoc cannot say.
DECLARATIONS := $(shell find web/three -name '*.d.ts')
C_TESTS := $(wildcard tests/c/*.c)
C_FILES := $(shell find src tests/c tools -name '*.[ch]') $(wildcard tests/package/apps/*.cpp)

# Debian's emcc finds its own Node packages only through NODE_PATH.
EMCC_FOR_NODE := NODE_PATH=/usr/share/nodejs $(EMCC) -sEXIT_RUNTIME -sSINGLE_FILE
SANITIZER_FLAGS := $(C_FLAGS) -Werror -O1 -g -DIB_TESTING -fsanitize=address,undefined \
  -fno-sanitize-recover=all -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=320MB

# Firefox and WebKit have WebGL2 only with a display.
ON_DISPLAY = $(if $(shell command -v xvfb-run),xvfb-run -a)

# Runs uvu suites against a build of the core: $(call suites,build,folder)
suites = CORE_MODULE=$(BUILD)/$(1).js node --expose-gc --import ./tests/support/use-build.js \
  tests/support/run-suites.js $(2)

.PHONY: all module types demo-bundles forest-levels demo check test lint lint-quickly lint-c test-pictures test-without-browsers test-fresh test-core test-c test-node \
  test-faults test-chromium test-webgpu test-oldest-three test-firefox test-webkit test-package test-emscripten4 soak bench format clean \
  emcc node chromium firefox webkit display clang-tools
# Two installs cannot run at once, and each browser already keeps the cores busy.
ifndef SIDE_BY_SIDE
.NOTPARALLEL:
endif
.DELETE_ON_ERROR:

all: module types demo-bundles

# Tools

node:
	@tools/require node PATH nodejs
	@tools/require npm PATH npm
	@node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)' \
	  || { echo "The tools need Node 20.19 or later, and $$(node -v) is first on PATH."; false; }
emcc:
	@tools/require $(EMCC) EMCC emscripten
chromium:
	@tools/require $(CHROMIUM) CHROMIUM chromium
firefox: display
	@tools/require $(FIREFOX) FIREFOX firefox-esr
webkit: display
	@tools/require $(WEBKIT_DRIVER) WEBKIT_DRIVER webkit2gtk-driver
display:
ifeq ($(shell uname),Linux)
	@tools/require xvfb-run PATH xvfb
	@tools/require xauth PATH xauth
endif
clang-tools:
	@tools/require $(CLANG_FORMAT) CLANG_FORMAT clang-format
	@tools/require $(CLANG_TIDY) CLANG_TIDY clang-tidy
$(PACKAGES): package-lock.json | node
	npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

# Building

$(BUILD)/faults.wasm: MODULE_FLAGS += -DIB_TESTING
$(BUILD)/release.wasm $(BUILD)/faults.wasm: $(CORE_INPUTS) | emcc
	@mkdir -p $(BUILD)
	$(EMCC) $(MODULE_FLAGS) src/*.c -o $@
$(BUILD)/release.js $(BUILD)/faults.js: %.js: %.wasm | node
	node tools/embed.js write $@ $< "$$($(EMCC) --version | sed -n 1p)" \
	  "$$($(EMCC:emcc=em-config) BINARYEN_ROOT)/bin"

$(BUILD)/boundary.js: $(CORE_INPUTS) $(wildcard tools/boundary/*) | emcc node
	@mkdir -p $(BUILD)
	$(EMCC_FOR_NODE) $(C_FLAGS) tools/boundary/layout.c -o $(BUILD)/layout.js
	mv $(BUILD)/layout.js $(BUILD)/layout.cjs
	node tools/boundary/generate.js $(BUILD)/layout.cjs > $@

module: $(BUILD)/release.js $(BUILD)/boundary.js
	cp $< $(MODULE)
	cp $(BUILD)/boundary.js $(BOUNDARY)

$(BUILD)/types: $(PACKAGES) tsconfig.json tools/declarations.js $(WEB_SOURCES) $(DECLARATIONS)
	rm -rf $@ $(BUILD)/tsc
	$(BIN)/tsc -p . --outDir $(BUILD)/tsc
	for file in $(DECLARATIONS:web/%=%); do cp web/$$file $(BUILD)/tsc/$$file; done
	node tools/declarations.js $(BUILD)/tsc $@ || { rm -rf $@; false; }
types: $(BUILD)/types
	rm -rf web/types && cp -R $< web/types

# Classic scripts, because a page opened from disk cannot import modules.
demo-bundles: $(PACKAGES)
	$(BIN)/esbuild demo/*.js --bundle --minify --sourcemap --loader:.levels=binary \
	  --format=iife --define:import.meta.url=location.href --outdir=demo/build --log-level=warning
	node tools/demo-decoders.js
	node tools/demo-docs.js

# The Forest's saved levels, which are committed. Run it when its trees or their wind change.
forest-levels: $(PACKAGES) | chromium
	node tools/forest-levels.js

demo: all
	@node tools/serve-demo.js $(PORT)

# Testing

test: test-without-browsers test-chromium test-webgpu test-oldest-three test-firefox test-webkit test-package
check: $(PACKAGES) | emcc node clang-tools chromium
	$(MAKE) -j $(CORES) SIDE_BY_SIDE=1 test-node lint-quickly test-fresh test-pictures
test-pictures: $(BUILD)/release.js $(PACKAGES) | chromium
	ONLY='renderer|looks|scenes|fades' $(call suites,release,tests/browser tests/adapter)
test-core: test-c test-node test-faults

# Much of each runs on one core, so they run side by side.
test-without-browsers: $(PACKAGES) | emcc node clang-tools
	$(MAKE) -j $(CORES) SIDE_BY_SIDE=1 test-core test-fresh lint

test-fresh: $(BUILD)/release.js $(BUILD)/boundary.js $(BUILD)/types
	node tools/embed.js check $(MODULE) $<
	@diff $(BUILD)/boundary.js $(BOUNDARY) || { echo "$(BOUNDARY) is out of date. Run \`make\`."; false; }
	@diff -r $(BUILD)/types web/types || { echo "web/types is out of date. Run \`make\`."; false; }

lint: lint-quickly lint-c
lint-quickly: $(PACKAGES) $(BUILD)/types | clang-tools
	$(BIN)/prettier --check --log-level=warn .
	$(BIN)/eslint .
	$(BIN)/tsc -p demo
	$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)
lint-c: | clang-tools emcc
	printf '%s\n' $(CORE_PARTS) $(C_TESTS) tools/boundary/layout.c | xargs -P $(CORES) -I FILE \
	  $(CLANG_TIDY) --quiet FILE -- $$($(EMCC) --cflags) $(C_FLAGS) -DIB_TESTING -Isrc -fno-caret-diagnostics

$(BUILD)/sanitized.cjs: $(CORE_INPUTS) $(wildcard tests/c/*) | emcc
	@mkdir -p $(BUILD)
	$(EMCC_FOR_NODE) $(SANITIZER_FLAGS) -Isrc src/*.c $(C_TESTS) -o $(@:.cjs=.js)
	mv $(@:.cjs=.js) $@
test-c: $(BUILD)/sanitized.cjs
	node $< | xargs -P $(CORES) -n 1 node $< $(or $(SOAK),1)

test-node: $(BUILD)/release.js $(PACKAGES)
	$(call suites,release,tests)
# This build can fail allocations on request, and checks the core's assertions.
test-faults: $(BUILD)/faults.js $(PACKAGES)
	$(call suites,faults,tests/faults tests)
test-chromium: $(BUILD)/release.js demo-bundles | chromium
	$(call suites,release,tests/demo tests/browser tests/adapter)
test-webgpu: $(BUILD)/release.js $(PACKAGES) | chromium
	THREE_BACKEND=webgpu $(call suites,release,tests/adapter tests/nodes)
	THREE_BACKEND=fallback $(call suites,release,tests/adapter tests/nodes)
test-oldest-three: $(BUILD)/release.js $(PACKAGES) | chromium
	THREE_PACKAGE=three-oldest ONLY='/three|adapter' $(call suites,release,tests/browser tests/adapter)
test-firefox: $(BUILD)/release.js $(PACKAGES) | firefox
	TEST_BROWSER=firefox $(ON_DISPLAY) env $(call suites,release,tests/browser tests/adapter)
test-webkit: $(BUILD)/release.js $(PACKAGES) | webkit
	TEST_BROWSER=webkit $(ON_DISPLAY) env $(call suites,release,tests/webkit tests/browser tests/adapter)
test-package: $(BUILD)/release.js $(PACKAGES) | chromium
	$(call suites,release,tests/package)

test-emscripten4:
	tools/with-emscripten4 $(MAKE) BUILD=$(BUILD)/emscripten4 test-core test-chromium

soak:
	SOAK=40 $(MAKE) test-core

bench: module $(PACKAGES) | chromium
	node --expose-gc --max-old-space-size=8192 tests/bench/main.js

format: $(PACKAGES) | clang-tools
	$(BIN)/prettier --write --log-level=warn .
	$(CLANG_FORMAT) -i $(C_FILES)

clean:
	rm -rf $(BUILD) demo/build
