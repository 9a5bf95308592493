# Learns from every problem in the current folder, and keeps the reports.
#
#   make -j -f path/to/this/Makefile TREE_OPTIONS='-m 5' LEARN_OPTIONS='--max-leaves 8'
#
# STEM.names and STEM.data give a tree and rules. TABLE.csv gives a model, and if there is a TABLE.new.csv, its cases'
# answers in TABLE.predictions.csv. Only what is out of date, or had other options, is made again.
# Make cannot handle a space in a file's name.

STEMS := $(basename $(wildcard *.data))
TABLES := $(filter-out %.new.csv %.predictions.csv,$(wildcard *.csv))
PREDICTIONS := $(patsubst %.new.csv,%.predictions.csv,$(wildcard *.new.csv))
TEST = $(wildcard $*.test)
UNSEEN = $(if $(TEST),-u)
export TREE_OPTIONS RULES_OPTIONS LEARN_OPTIONS PREDICT_OPTIONS

all: $(STEMS:=.tree) $(STEMS:=.rules) $(TABLES:=.model) $(PREDICTIONS)

# One run makes both trees.
.SECONDEXPANSION:
%.tree %.unpruned: %.names %.data $$(TEST) .TREE_OPTIONS
	c45py tree -f $* $(UNSEEN) $(TREE_OPTIONS) > $*.tree.txt

%.rules: %.unpruned .RULES_OPTIONS
	c45py rules -f $* $(UNSEEN) $(RULES_OPTIONS) > $*.rules.txt

%.csv.model: %.csv .LEARN_OPTIONS
	c45py learn -f $< $(LEARN_OPTIONS) > $<.txt

%.predictions.csv: %.csv.model %.new.csv .PREDICT_OPTIONS
	c45py predict --model $< $*.new.csv $(PREDICT_OPTIONS) -o $@

%.svg: %.tree
	c45py export -f $* -o $@

%.svg: %.csv.model
	c45py export --model $< -o $@

# Each holds the options of the last run, and is rewritten only when they change.
.TREE_OPTIONS .RULES_OPTIONS .LEARN_OPTIONS .PREDICT_OPTIONS: always
	@printf '%s\n' "$$$(@:.%=%)" | cmp -s - $@ || printf '%s\n' "$$$(@:.%=%)" > $@

.PHONY: all always
.SECONDARY:
.DELETE_ON_ERROR:
