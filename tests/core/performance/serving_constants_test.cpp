#include "performance/serving/serving_constants.hpp"

#include <gtest/gtest.h>

#include "serving_support.hpp"

namespace flopcost {
namespace {

TEST(ServingConstants, ComeFromTheNearestScope) {
  FigureMap map;
  map["serving/h100/layer_us"].value = 1;
  map["serving/hopper/layer_us"].value = 2;
  map["serving/cuda/layer_us"].value = 3;
  map["serving/any/layer_us"].value = 4;
  const auto layer_us = [&](std::string_view chip) {
    return serving_constants(Figures(map), *test_catalog().find_chip(chip), Precision::bf16).layer_us;
  };
  EXPECT_EQ(layer_us("h100"), 1);
  EXPECT_EQ(layer_us("h200"), 2);
  EXPECT_EQ(layer_us("l40s"), 3);
  EXPECT_EQ(layer_us("gaudi3"), 4);
}

TEST(ServingConstants, AnUnusableFigureIsIgnored) {
  FigureMap map;
  map["serving/any/matmul_efficiency"].value = 0;
  map["serving/any/hop_us"].value = kUnknown;
  EXPECT_EQ(serving_constants(Figures(map), Chip{}, Precision::bf16), ServingConstants{});
}

TEST(ServingEvidence, CountsRunsAndWidensWhereTheyAreFew) {
  const Figures figures(test_catalog().figures);
  const Evidence h100 = serving_evidence(figures, *test_catalog().find_chip("h100"), Precision::fp8);
  const Evidence trainium = serving_evidence(figures, *test_catalog().find_chip("trainium2"), Precision::fp8);
  const Evidence unknown = serving_evidence(figures, Chip{}, Precision::fp8);
  EXPECT_EQ(h100.runs, figures.find("serving/h100/runs")->value);
  EXPECT_EQ(h100.runs_at_precision, figures.find("serving/h100/runs_fp8")->value);
  EXPECT_GT(trainium.runs, 0);
  EXPECT_EQ(trainium.runs_at_precision, 0);
  EXPECT_EQ(unknown.runs, 0);
  EXPECT_LT(h100.low, 1);
  EXPECT_GT(h100.high, 1);
  EXPECT_GT(trainium.high / trainium.low, h100.high / h100.low);
  EXPECT_GT(unknown.high / unknown.low, trainium.high / trainium.low);
  EXPECT_EQ(serving_evidence(figures, *test_catalog().find_chip("trainium3"), Precision::fp8).low, unknown.low);
}

}  // namespace
}  // namespace flopcost
