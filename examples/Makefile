# Learns a tree and rules for every problem in the current folder, and keeps the reports.
#
#   make -j -f path/to/this/Makefile TREE_OPTIONS='-m 5'
#
# A problem is a STEM.names and STEM.data pair, or a table. Only what is out of date is learned again.
# Make cannot handle a space in a file's name.

STEMS := $(basename $(wildcard *.data)) $(wildcard *.csv)
TEST = $(wildcard $*.test)
UNSEEN = $(if $(TEST),-u)

all: $(STEMS:=.tree) $(STEMS:=.rules)

# One run makes both trees.
.SECONDEXPANSION:
%.tree %.unpruned: %.names %.data $$(TEST)
	c45py tree -f $* $(UNSEEN) $(TREE_OPTIONS) > $*.tree.txt

%.csv.tree %.csv.unpruned: %.csv
	c45py tree -f $< $(TREE_OPTIONS) > $<.tree.txt

%.rules: %.unpruned
	c45py rules -f $* $(UNSEEN) $(RULES_OPTIONS) > $*.rules.txt

%.svg: %.tree
	c45py export -f $* --to svg > $@

.PHONY: all
.SECONDARY:
.DELETE_ON_ERROR:
