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

bool by_count(const Context& c) { return c.get<OnModel>().parameters.stated; }
bool by_architecture(const Context& c) { return !c.get<OnModel>().model.stated && !by_count(c); }

/// The place of one of a model's inputs, which have a scope of their own.
template <auto Member>
Place in_model(std::size_t index = 0) {
  const auto find = [](const Owner& owner, std::size_t item) -> const Input* {
    const auto* work = owner.find<OnModel>();
    if constexpr (requires { (work->*Member).at(item); }) {
      return work != nullptr ? &(work->*Member).at(item) : nullptr;
    } else {
      return work != nullptr ? &(work->*Member) : nullptr;
    }
  };
  return {.scope = Scope::model, .input = find, .index = index};
}

}  // namespace

void add_model_fields(FieldTable& t) {
  t.group("Model");
  t.add(in_model<&OnModel::parameters>(), "parameters", "Parameters", "Stands for a dense model of usual proportions.")
      .number("parameters", 1e6, 1e14)
      .usual(1e8, 1e12)
      .when(by_count)
      .changes_layout();
  for (std::size_t i = 0; i < kSizes.size(); ++i) {
    t.add(in_model<&OnModel::sizes>(i), kArchitectureSizes.at(i).first, kSizes.at(i).label, kSizes.at(i).help)
        .whole("", 0, kMostModelSize)
        .when(by_architecture)
        .changes_layout()
        .from([i](const Context& c) { return derived(c.workload().architecture.*kArchitectureSizes.at(i).second); });
  }
  for (std::size_t i = 0; i < kFlags.size(); ++i) {
    t.add(in_model<&OnModel::flags>(i), kArchitectureFlags.at(i).first, kFlags.at(i).label, kFlags.at(i).help)
        .flag()
        .when(by_architecture)
        .changes_layout()
        .defaults_to(Architecture{}.*kArchitectureFlags.at(i).second ? 1 : 0);
  }
}

}  // namespace flopcost
