#pragma once

#include "model/base/time.h"

#include <cstddef>

namespace rankline {

// The thresholds of the graph, the noise and the findings. docs/explaining.md lists them for users.

namespace threshold {

// What a device task waited for

/// A task that starts within this of another's end was released by it. Handing over between streams takes 2 to 20 µs.
constexpr Time handOver = 30 * microsecond;
/// A task that is held up for less could be late by its own launch latency.
constexpr Time leastHold = 5 * microsecond;
/// A device may begin a task a little before it stamps the end of the one before.
constexpr Time stampError = 2 * microsecond;
/// On a shared or throttled device a released task starts late. Its hold still counts if that explains this share of
/// its delay; less is asked of a collective, for which something always waits.
constexpr double heldShare = 0.8;
constexpr double heldShareOfCollective = 0.5;
/// A task without a recorded launch came from the host if the device had been idle for longer than this.
constexpr Time leastIdleForLaunch = 50 * microsecond;
/// An edge that did not bind gets the median delay of those that did, but a median above this is no latency.
constexpr Time mostUsualLatency = 100 * microsecond;

// What the host waited for

/// Host and device clocks differ by up to 84 µs in real traces, and a woken thread needs about as long.
constexpr Time wakeUp = 100 * microsecond;
/// After a long sleep a thread wakes more slowly, and the operator around the wait has its own work to finish.
constexpr double wakeUpShare = 0.05;
/// A shorter stretch may end with a task by chance, and taking it for work costs little.
constexpr Time leastHiddenWait = 100 * microsecond;
/// An unrecorded wait for an event is believed from this length, and if any moment has at most this chance of lying as
/// near to a task's end.
constexpr Time leastEventWait = 2 * millisecond;
constexpr double eventCoincidence = 0.1;
/// A launch blocks when the device's queue is full, which is at 1,024 entries, of which events take some.
constexpr std::ptrdiff_t fullQueue = 256;
/// What a task waited for is sought on this many of the streams that were active last. A device feeds its streams
/// through at most 32 hardware queues, so no more of them work side by side.
constexpr std::size_t recentStreams = 32;
/// Another thread's operators that lie closer than this are one piece of work, and the gaps between them too.
constexpr Time longestGapInBurst = millisecond;
/// A thread that shares its core with others is woken within about one time slice.
constexpr Time threadWakeUp = 4 * millisecond;

// Ranks that are not loaded

/// Every transfer waits for its peers piece by piece. One wait of this length and share of the op is a late arrival.
constexpr Time leastAbsentWait = 500 * microsecond;
constexpr double absentShare = 0.5;
/// Without such records: contention can double a transfer, but one of this many times the quickest similar one waited.
constexpr double absentSlowdown = 3;

// Noise

/// Standard deviations by which a value, or standard errors by which a mean, must stand out. Thousands of ranks and
/// names are tried, so three would blame some by chance.
constexpr double significantSigmas = 6;
/// Steps and ranks of a steady job differ by a few per cent, however small their measured scatter.
constexpr double clearShare = 0.1;
/// Two runs of one job differ by this share through clock speed and placement, however steady each is.
constexpr double leastChange = 0.01;
/// Up to this many steps tell too little of the noise, so an excess must also stand out among the ranks.
constexpr int fewSteps = 2;

// Findings

/// A gain below this share of the step is not worth a finding, and is within what replay gets wrong.
constexpr double leastGain = 0.025;
/// Blame needs twice that in a single step, which shows no noise, and where only fixing several ranks shows it.
constexpr double leastDoubtfulGain = 0.05;
/// A predicted gain is off by up to this share of itself, unless its cause says otherwise.
constexpr double spreadOfGain = 0.2;
/// From this share on, one thing is as good as all of another: ranks are equally slow, or it is always the same ones.
constexpr double nearlyAll = 0.75;
/// Below this share, one thing is a minor part of another: it does not explain it, and gains little beside it.
constexpr double minorShare = 0.25;
/// A group is slow if its transfers take this many times those of similar groups. Placement alone causes less.
constexpr double slowLink = 1.5;
/// Dispatching an operator takes 5 to 100 µs. A stretch of this length is work of its own.
constexpr Time longHostWork = 500 * microsecond;
/// A first step that is this much longer than the others, and beyond their noise, was still warming up.
constexpr double unlikeStep = 0.2;
/// Launch latency and the gaps between small kernels fill up to this share of a path. More has a cause that was not
/// recorded.
constexpr double unexplainedShare = 0.3;
/// No healthy collective takes this long, and watchdogs wait ten minutes.
constexpr Time hang = 30 * second;
/// Each candidate costs a replay in every round, and a longer list is not read.
constexpr std::size_t mostOfAKind = 4;
constexpr std::size_t mostFindings = 8;

// Memory

/// A run of up to this many slices is one graph, of about 170 bytes for each.
constexpr std::int64_t slicesOfWholeRun = 700'000;
/// A run of so few steps is one graph up to this many times that size, since a sample of it would be hardly smaller.
constexpr int stepsOfShortRun = 6;
constexpr int allowanceOfShortRun = 3;
/// Of a longer run, findings replay this share of that size, in this many windows if the steps are small enough.
constexpr double sampledShare = 0.7;
constexpr std::int64_t sampledWindows = 4;
/// No more are taken once the steps differ from the sample's by this share on average, which is too little to matter.
constexpr double errorOfSample = 0.01;
/// Replays run side by side up to this many nodes, which take 21 bytes each.
constexpr std::size_t nodesReplayedAtOnce = 4'000'000;
/// More slices at once are refused, since they would take over 2 GB.
constexpr std::int64_t mostSlicesAtOnce = 10'000'000;

} // namespace threshold

} // namespace rankline
