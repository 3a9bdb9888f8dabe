#pragma once

// Waits when requests arrive at random. tests/core/performance/serving_queue_test.cpp holds them against a simulation.

namespace flopcost {

/// The wait for one server that takes a fixed time for each job and is busy for `load` of the time (M/D/1), in units of
/// that time. A percentile of zero asks for the mean.
double fixed_service_wait(double load, double percentile);

/// The chance that all of many servers are busy, when `spare` standard deviations of the number busy are free on
/// average (Halfin and Whitt).
double chance_all_busy(double spare);

/// The wait for many such servers, in units of the time between their completions. Fewer jobs wait than at one server,
/// but those that do wait as long.
double shared_service_wait(double load, double chance_of_waiting, double percentile);

}  // namespace flopcost
