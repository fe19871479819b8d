# Proves Theorems.v, prints what its theorems assume, and fails unless that is nothing.
# All that is made goes to build/. With Surecell installed already: make SURECELL=surecell

SURECELL ?= python3 ../../run.py surecell
COQC = coqc -noglob -Q build Surecell
VPATH = klondike

.PHONY: all clean
.DELETE_ON_ERROR:
# Two first runs of run.py would set up one environment at the same time.
.NOTPARALLEL:

all: build/assumptions.txt build/verified-checker
	@cat $<

clean:
	rm -rf build

build:
	@command -v coqc >/dev/null || { echo "Coq is not installed. On Debian: apt-get install coq" >&2; exit 1; }
	mkdir build

build/%.vo: %.v | build
	$(COQC) $< -o $@

build/Solution.vo build/Deck.vo: build/Rules.vo
build/Safe.vo: build/Deck.vo
build/Blind.vo: build/Solution.vo build/Matching.vo
build/Members.vo: build/Blind.vo
build/Simulation.vo: build/Blind.vo build/Safe.vo
build/Certificate.vo: build/Simulation.vo build/Members.vo
build/Bound.vo: build/Deck.vo build/Members.vo
build/Shortest.vo: build/Certificate.vo build/Bound.vo
build/Search.vo: build/Shortest.vo
build/Examples.vo build/Deal2.vo: build/Search.vo

build/Klondike.vo: build/Rules.vo
build/Replay.vo build/Counting.vo: build/Klondike.vo build/Solution.vo
build/Pass.vo build/Talon.vo: build/Counting.vo
build/Views.vo: build/Replay.vo build/Pass.vo build/Talon.vo
build/Allowed.vo: build/Views.vo build/Deck.vo
build/Following.vo: build/Allowed.vo
build/Trie.vo: build/Views.vo
build/Gathering.vo: build/Trie.vo
build/Closed.vo: build/Following.vo build/Trie.vo
build/KlondikeExamples.vo build/Deal68.vo: build/Closed.vo build/Gathering.vo

# The evidence, and a theorem for each piece of it

build/Deal11982.v: ../../certificates/11982.cert | build
	$(SURECELL) coq $< --no-run -o $@

build/Deal1.solution: | build
	$(SURECELL) solve 1 --fast -o $@

build/Deal11982FiveCells.solution: | build
	$(SURECELL) solve 11982 --cells 5 --fast -o $@

build/Klondike1.solution: | build
	$(SURECELL) solve 1 --game klondike_by_threes --fast -o $@

build/%.v: build/%.solution
	$(SURECELL) coq $< --no-run -o $@

DEALS = build/Deal11982.vo build/Deal1.vo build/Deal11982FiveCells.vo build/Klondike1.vo

$(DEALS): %.vo: %.v build/Search.vo build/Closed.vo build/Gathering.vo
	$(COQC) $< >/dev/null

build/assumptions.txt: Theorems.v $(DEALS) build/Deal2.vo build/Examples.vo build/Deal68.vo build/KlondikeExamples.vo
	$(COQC) $< -o build/Theorems.vo >$@
	@test $$(grep -c '^Closed under the global context$$' $@) = $$(grep -c '^Print Assumptions' $<) \
	  || { cat $@; echo "A theorem rests on an assumption." >&2; exit 1; }

# The extracted checker

build/verified-checker: Extract.v reading.ml view_driver.ml driver.ml build/Shortest.vo build/Closed.vo build/Gathering.vo
	cp $(filter-out %.vo,$^) build
	cd build && coqc -noglob -Q . Surecell Extract.v
	cd build && ocamlopt verified.mli verified.ml reading.ml view_driver.ml driver.ml -o verified-checker
