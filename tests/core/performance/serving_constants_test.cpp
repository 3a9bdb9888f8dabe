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
    return serving_constants(Figures(map), *test_catalog().find_chip(chip)).layer_us;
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
  EXPECT_EQ(serving_constants(Figures(map), Chip{}), ServingConstants{});
}

TEST(ServingConstants, ALinksTableOutlastsARefitButNotTheUsersOwnFigure) {
  const Chip& chip = *test_catalog().find_chip("h100");
  FigureMap link;
  const ServingConstants sent = serving_constants(Figures(test_catalog().figures, &link), chip);
  EXPECT_EQ(link.size(), 1U);
  link["serving/h100/layer_us"].value = 999;
  EXPECT_EQ(serving_constants(Figures(link), chip), sent);
  link["serving/h100/layer_us"].provenance.basis = Basis::yours;
  EXPECT_EQ(serving_constants(Figures(link), chip).layer_us, 999);
}

TEST(ServingEvidence, CountsRunsAndTakesTheRangeOfItsSoftwareAndStack) {
  FigureMap map;
  map["serving/h100/runs"].value = 9;
  map["serving/h100/runs_fp8"].value = 6;
  map["serving/cuda/range_vendor"] = {.value = 1, .low = 0.8, .high = 1.2};
  map["serving/cuda/range_team"] = {.value = 1, .low = 0.6, .high = 1.3};
  map["serving/any/range_team"] = {.value = 1, .low = 0.4, .high = 1.7};
  const auto evidence = [&](std::string_view chip, Precision precision, bool tuned) {
    return serving_evidence(Figures(map), *test_catalog().find_chip(chip), precision, tuned);
  };
  EXPECT_EQ(evidence("h100", Precision::fp8, true).runs, 9);
  EXPECT_EQ(evidence("h100", Precision::fp8, true).runs_at_precision, 6);
  EXPECT_EQ(evidence("h100", Precision::int4, true).runs_at_precision, 0);
  EXPECT_EQ(evidence("h100", Precision::fp8, true).low, 0.8);
  EXPECT_EQ(evidence("h100", Precision::fp8, false).high, 1.3);
  EXPECT_EQ(evidence("l40s", Precision::fp8, false).low, 0.4) << "a chip without runs gets the widest range";
}

}  // namespace
}  // namespace flopcost
