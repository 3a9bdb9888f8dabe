#include "catalog/limits.hpp"
#include "scenario/field.hpp"

namespace flopcost {
namespace {

struct Wording {
  std::string_view label;
  std::string_view help;
};

// In the order of kArchitectureSizes and kArchitectureFlags.
constexpr std::array<Wording, kArchitectureSizes.size()> kSizes{{
    {"Layers", "Transformer blocks."},
    {"Hidden width", "The width of the residual stream."},
    {"Attention heads", "Query heads in each layer."},
    {"Key-value heads", "Fewer than the heads in grouped-query attention. Zero means as many."},
    {"Head width", "Zero means the hidden width over the heads. With latent attention, include the rotary part."},
    {"Value head width", "Zero means the head width."},
    {"Feed-forward width", "In a mixture of experts, that of one expert."},
    {"Vocabulary", "Tokens that the model knows."},
    {"Experts", "Routed experts in each layer. Zero for a dense model."},
    {"Experts for each token", "How many of the routed experts a token passes through."},
    {"Shared experts", "Experts that every token passes through."},
    {"Dense layers", "Layers without experts, in a mixture of experts."},
    {"Dense feed-forward width", "The width in those layers."},
    {"Query latent rank", "For latent attention. Zero if queries are not compressed."},
    {"Key-value latent rank", "For latent attention. Zero for ordinary attention."},
    {"Sliding window", "The tokens that a sliding layer looks back over. Zero for none."},
    {"Sliding layers", "Layers that use the window. Zero means all of them."},
}};

constexpr std::array<Wording, kArchitectureFlags.size()> kFlags{{
    {"Gated feed-forward", "Three matrices, as in SwiGLU, in place of two."},
    {"Tied embeddings", "The input and output share one embedding table."},
    {"Causal attention", "Each token sees only those before it. Off for an encoder."},
}};

bool by_count(const Context& c) { return c.workload().custom.parameters.stated; }
bool by_architecture(const Context& c) { return !c.workload().model.stated && !by_count(c); }

}  // namespace

void add_model_fields(FieldTable& t) {
  t.group("Model", kTraining | kInference);
  t.add({Scope::model, [](Scenario& s, Option*) -> Input& { return s.workload.custom.parameters; }}, "parameters",
        "Parameters", "Stands for a dense model of usual proportions.")
      .number("parameters", 1e6, 1e14)
      .usual(1e8, 1e12)
      .when(by_count)
      .relayout();
  for (std::size_t i = 0; i < kSizes.size(); ++i) {
    t.add({Scope::model, [i](Scenario& s, Option*) -> Input& { return s.workload.custom.sizes.at(i); }},
          kArchitectureSizes.at(i).first, kSizes.at(i).label, kSizes.at(i).help)
        .whole("", 0, kMostModelSize)
        .when(by_architecture)
        .relayout()
        .from([i](const Context& c) { return derived(c.workload().architecture.*kArchitectureSizes.at(i).second); });
  }
  for (std::size_t i = 0; i < kFlags.size(); ++i) {
    t.add({Scope::model, [i](Scenario& s, Option*) -> Input& { return s.workload.custom.flags.at(i); }},
          kArchitectureFlags.at(i).first, kFlags.at(i).label, kFlags.at(i).help)
        .flag()
        .when(by_architecture)
        .relayout()
        .starts(Architecture{}.*kArchitectureFlags.at(i).second ? 1 : 0);
  }
}

}  // namespace flopcost
