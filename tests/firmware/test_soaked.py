"""The toys of long soaks that once failed. Each lives its whole life again, and meets its owner."""

import pytest

from gassy_sim.soak import campaign

LIVES = {
    "a door bounces as the motor starts": 111393551432348,
    "a spike splits a flat splat's shadow on a loose beam": 217681979802014,
    "a loose beam and a pair of flat splats": 30070746492853,
    "a heavy servo gets stronger cells": 68370490594263,
    "a small servo's bursts fall between her samples": 52519651055658,
    "a rattle leaves no time for the poo": 93620400773775,
    "a long save holds up the log": 162374940462049,
    "switched off twice, the second time after a splat": 193589904297473,
    "cells die between a poo and a moo": 100946449875757,
    "cells die in an empty toy": 175205416901218,
    "sapped cells leave the gate short": 195143479079665,
    "a splat's line reaches the host after a later jam": 161087955173797,
    "the owner opens a door that rattles": 258996007981844,
    "splats fall in spite of a rattle": 114052121775844,
    "the divider's lead comes and goes under the servo": 95312357078444,
    "a save holds a splat's line until the next poo": 224954356878816,
}


@pytest.mark.parametrize("what", LIVES)
def test_no_rule_is_broken_and_no_owner_is_failed(what):
    assert campaign.live(campaign.Life(LIVES[what], campaign.LIFTS_PER_LIFE)).failure == ""
