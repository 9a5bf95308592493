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
OPTIONS := TREE_OPTIONS RULES_OPTIONS LEARN_OPTIONS PREDICT_OPTIONS
export $(OPTIONS)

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

# A hidden file holds each variable's value in the last run, and is made again when that differs.
define remember
ifneq ($$(shell cat .$1 2> /dev/null),$$($1))
.PHONY: .$1
endif
.$1:
	@printf '%s\n' "$$$$$1" > $$@
endef
$(foreach name,$(OPTIONS),$(eval $(call remember,$(name))))

.PHONY: all
.SECONDARY:
.DELETE_ON_ERROR:
