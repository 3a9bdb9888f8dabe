#pragma once

#include <functional>
#include <string>
#include <vector>

namespace flopcost::calibrate {

using Values = std::vector<double>;

/// A positive constant. It is fitted in logarithms, so `spread` is about a relative standard deviation.
struct Parameter {
  std::string id;
  double prior = 1;
  double spread = 0.3;
  double low = 1e-9;
  double high = 1e9;
  /// The index of an earlier parameter. If set, this one is drawn toward `prior` times that one's value.
  int parent = -1;
};

struct Problem {
  std::vector<Parameter> parameters;
  /// log(predicted / measured) for each run.
  std::function<Values(const Values&)> errors;
  /// Optional and cheaper: the same near the last point given to `errors`, such as with its layouts kept.
  std::function<Values(const Values&)> nearby_errors;
  /// One for each run; empty means all 1. A weight of 0 holds a run out.
  Values weights;
  /// The usual size of a log error. Errors well beyond it lose their pull (Student's t, 4 degrees of freedom).
  double noise = 0.1;
  int iterations = 20;
};

/// The most probable values, by damped Gauss-Newton steps from the priors. The same problem gives the same answer.
Values fit(const Problem& problem);

/// Interpolates between order statistics; `share` runs from 0 to 1. Unknown for an empty list.
double quantile(Values values, double share);
double round_to_digits(double value, int significant_digits);

}  // namespace flopcost::calibrate
