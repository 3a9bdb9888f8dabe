#include "fit.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

namespace flopcost::calibrate {
namespace {

using Matrix = std::vector<Values>;
using std::size_t;

constexpr double kDegreesOfFreedom = 4;

Values exponentials(Values logs) {
  for (double& value : logs) value = std::exp(value);
  return logs;
}

double bounded(const Parameter& parameter, double log_value) {
  return std::clamp(log_value, std::log(parameter.low), std::log(parameter.high));
}

double prior_centre(const Parameter& parameter, const Values& logs) {
  return std::log(parameter.prior) + (parameter.parent < 0 ? 0 : logs[static_cast<size_t>(parameter.parent)]);
}

double weight_of(const Problem& problem, size_t run) { return problem.weights.empty() ? 1 : problem.weights[run]; }

/// The negative log posterior, up to a constant.
double loss(const Problem& problem, const Values& logs, const Values& errors) {
  double sum = 0;
  for (size_t run = 0; run < errors.size(); ++run) {
    if (weight_of(problem, run) == 0) continue;
    const double scaled = errors[run] / problem.noise;
    sum += weight_of(problem, run) * (kDegreesOfFreedom + 1) / 2 * std::log1p(scaled * scaled / kDegreesOfFreedom);
  }
  for (size_t i = 0; i < logs.size(); ++i) {
    const double scaled = (logs[i] - prior_centre(problem.parameters[i], logs)) / problem.parameters[i].spread;
    sum += scaled * scaled / 2;
  }
  return sum;
}

/// How each error moves with each parameter's logarithm.
Matrix slopes(const Problem& problem, const Values& logs, const Values& errors) {
  constexpr double kStep = 1e-4;
  const auto& evaluate = problem.nearby_errors ? problem.nearby_errors : problem.errors;
  Matrix result;
  for (size_t i = 0; i < logs.size(); ++i) {
    Values moved = logs;
    moved[i] += kStep;
    Values column = evaluate(exponentials(moved));
    for (size_t run = 0; run < column.size(); ++run) column[run] = (column[run] - errors[run]) / kStep;
    result.push_back(std::move(column));
  }
  return result;
}

struct Quadratic {
  Matrix curvature;
  Values descent;
};

void add_priors(const Problem& problem, const Values& logs, Quadratic& local) {
  for (size_t i = 0; i < logs.size(); ++i) {
    const Parameter& parameter = problem.parameters[i];
    const double precision = 1 / (parameter.spread * parameter.spread);
    const double pull = precision * (prior_centre(parameter, logs) - logs[i]);
    local.curvature[i][i] += precision;
    local.descent[i] += pull;
    if (parameter.parent < 0) continue;
    const auto parent = static_cast<size_t>(parameter.parent);
    local.curvature[parent][parent] += precision;
    local.curvature[i][parent] -= precision;
    local.curvature[parent][i] -= precision;
    local.descent[parent] -= pull;
  }
}

/// A parameter that presses against its bound sits this step out, so that the others do not count on its moving.
void hold_bounds(const Problem& problem, const Values& logs, Quadratic& local) {
  constexpr double kStiff = 1e12;
  for (size_t i = 0; i < logs.size(); ++i) {
    const bool blocked = bounded(problem.parameters[i], logs[i] + std::copysign(1e-9, local.descent[i])) == logs[i];
    if (blocked) local.curvature[i][i] += kStiff;
  }
}

Quadratic approximate(const Problem& problem, const Values& logs, const Values& errors) {
  const size_t count = logs.size();
  const Matrix slope = slopes(problem, logs, errors);
  Quadratic local{Matrix(count, Values(count)), Values(count)};
  for (size_t run = 0; run < errors.size(); ++run) {
    if (weight_of(problem, run) == 0) continue;
    const double variance = kDegreesOfFreedom * problem.noise * problem.noise + errors[run] * errors[run];
    const double weight = weight_of(problem, run) * (kDegreesOfFreedom + 1) / variance;
    for (size_t i = 0; i < count; ++i) {
      if (slope[i][run] == 0) continue;
      local.descent[i] -= weight * slope[i][run] * errors[run];
      for (size_t j = 0; j < count; ++j) local.curvature[i][j] += weight * slope[i][run] * slope[j][run];
    }
  }
  add_priors(problem, logs, local);
  hold_bounds(problem, logs, local);
  return local;
}

/// The priors make the matrix positive definite, so elimination needs no pivoting.
Values damped_step(Matrix matrix, Values step, double damping) {
  const size_t count = step.size();
  for (size_t i = 0; i < count; ++i) matrix[i][i] *= 1 + damping;
  for (size_t i = 0; i < count; ++i) {
    for (size_t row = i + 1; row < count; ++row) {
      const double factor = matrix[row][i] / matrix[i][i];
      for (size_t j = i; j < count; ++j) matrix[row][j] -= factor * matrix[i][j];
      step[row] -= factor * step[i];
    }
  }
  for (size_t i = count; i-- > 0;) {
    for (size_t j = i + 1; j < count; ++j) step[i] -= matrix[i][j] * step[j];
    step[i] /= matrix[i][i];
  }
  return step;
}

struct Point {
  Values logs;
  Values errors;
  double loss = 0;
};

Point visit(const Problem& problem, Values logs) {
  for (size_t i = 0; i < logs.size(); ++i) logs[i] = bounded(problem.parameters[i], logs[i]);
  Values errors = problem.errors(exponentials(logs));
  const double value = loss(problem, logs, errors);
  return {std::move(logs), std::move(errors), value};
}

}  // namespace

Values fit(const Problem& problem) {
  constexpr int kTries = 6;
  constexpr double kSettled = 1e-4;
  Values start;
  for (const Parameter& parameter : problem.parameters) start.push_back(prior_centre(parameter, start));
  Point best = visit(problem, start);
  double damping = 0.01;
  for (int iteration = 0; iteration < problem.iterations; ++iteration) {
    const Quadratic local = approximate(problem, best.logs, best.errors);
    const double before = best.loss;
    for (int attempt = 0; attempt < kTries && best.loss == before; ++attempt) {
      Values logs = damped_step(local.curvature, local.descent, damping);
      for (size_t i = 0; i < logs.size(); ++i) logs[i] += best.logs[i];
      Point trial = visit(problem, std::move(logs));
      damping *= trial.loss < before ? 0.25 : 8;
      if (trial.loss < before) best = std::move(trial);
    }
    if (before - best.loss < kSettled) break;
  }
  return exponentials(best.logs);
}

double quantile(Values values, double share) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], position - std::floor(position));
}

double round_to_digits(double value, int significant_digits) {
  if (value == 0 || !std::isfinite(value)) return value;
  const double shift = significant_digits - 1 - std::floor(std::log10(std::abs(value)));
  const double scale = std::pow(10.0, std::abs(shift));
  return shift >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

}  // namespace flopcost::calibrate
