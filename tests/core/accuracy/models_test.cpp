#include <gtest/gtest.h>

#include "bundled.hpp"
#include "performance/model/model.hpp"

namespace flopcost {
namespace {

const Architecture& listed_model(const char* id) { return bundled().find_model(id)->architecture; }

// Counted apart from this code, from each config and the shapes of its matrices. Three differ by under 0.1B, in small
// projections that only one of the two counts takes in.
TEST(CurrentModels, MatchAnIndependentCount) {
  struct Row {
    const char* id;
    long long parameters;
    long long active;
    long long cache_bytes_at_32k;
  };
  const std::vector<Row> rows{
      {"deepseek-v3.2", 671'876'907'008, 38'402'785'280, 2'814'377'984},
      {"deepseek-v4-flash", 284'330'295'296, 13'797'687'296, 231'079'936},
      {"deepseek-v4-pro", 1'572'993'826'816, 49'775'706'112, 330'694'656},
      {"deepseek-v4.1-flash", 748'117'639'680, 16'415'457'280, 110'100'480},
      {"kimi-k2.5", 1'026'407'202'816, 32'860'471'296, 2'302'672'896},
      {"kimi-k3", 2'779'479'130'112, 105'358'671'872, 1'355'341'824},
      {"glm-5.3", 743'375'831'040, 41'249'341'440, 3'120'562'176},
      {"glm-5.3-flash", 313'326'108'672, 17'376'018'432, 539'787'264},
      {"minimax-m2.7", 228'688'920'576, 11'029'708'800, 8'321'499'136},
      {"minimax-m3", 426'173'792'256, 25'961'693'184, 4'504'682'496},
      {"qwen3-coder-480b-a35b", 480'154'091'520, 35'473'981'440, 8'321'499'136},
      {"qwen3.5-27b", 26'895'319'040, 26'895'319'040, 2'301'427'712},
      {"qwen3.5-397b-a17b", 396'345'589'760, 17'348'280'320, 1'198'694'400},
      {"qwen3.6-35b-a3b", 34'660'352'000, 3'454'730'240, 735'477'760},
      {"qwen3.8-2.4t-a95b", 2'419'802'390'528, 95'285'559'296, 3'674'300'416},
      {"qwen3.8-flash-next", 176'935'895'040, 7'299'235'840, 945'930'240},
      {"gemma-4-26b-a4b", 25'232'441'344, 3'821'830'144, 880'803'840},
      {"gemma-4-31b", 30'696'013'824, 30'696'013'824, 3'523'215'360},
      {"nemotron-3-nano-30b-a3b", 31'577'554'944, 3'579'691'008, 250'408'960},
      {"nemotron-3-super-120b-a12b", 120'667'570'176, 12'769'099'776, 438'665'216},
      {"nemotron-3-ultra-550b-a55b", 549'306'368'000, 56'056'217'600, 810'614'784},
      {"muse-glimmer-30b", 27'853'389'824, 27'853'389'824, 517'996'544},
      {"mimo-v2-flash", 308'778'369'024, 15'445'524'480, 780'533'760},
      {"gpt-oss-120b", 116'788'838'400, 5'710'233'600, 1'212'678'144},
      {"llama4-maverick", 400'711'352'320, 17'184'194'560, 2'818'572'288},
  };
  for (const Row& row : rows) {
    const Architecture& model = listed_model(row.id);
    const std::string_view id = row.id;
    const double apart = id == "deepseek-v4.1-flash" || id == "glm-5.3-flash" || id == "qwen3.8-flash-next" ? 1e8 : 0;
    EXPECT_NEAR(parameters(model), static_cast<double>(row.parameters), apart) << id;
    EXPECT_NEAR(active_parameters(model), static_cast<double>(row.active), apart) << id;
    EXPECT_EQ(sequence_bytes(model, 32'768).total(), static_cast<double>(row.cache_bytes_at_32k)) << id;
    EXPECT_GE(model.context_limit, 131'072) << id;
  }
}

// The sizes are those in vllm-project/recipes @8959cf6. A file also holds draft heads and any vision tower.
TEST(CurrentModels, WeighAlmostWhatTheirCheckpointsDo) {
  for (const auto& [id, gb] : {std::pair{"kimi-k2.5", 595.0},
                               {"deepseek-v4-flash", 160},
                               {"deepseek-v4-pro", 865},
                               {"qwen3.8-2.4t-a95b", 4893}}) {
    EXPECT_LE(native_weight_bytes(listed_model(id)), gb * 1e9) << id;
    EXPECT_GE(native_weight_bytes(listed_model(id)), 0.97 * gb * 1e9) << id;
  }
}

}  // namespace
}  // namespace flopcost
