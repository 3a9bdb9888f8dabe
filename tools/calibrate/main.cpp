#include <exception>
#include <fstream>
#include <iostream>
#include <set>
#include <string>

#include "serving.hpp"
#include "training.hpp"

namespace {

using flopcost::calibrate::Outputs;

constexpr const char* kUsage =
    "usage: calibrate [training] [serving] [--check]\n"
    "Run it from the repository's root. It refits the constants to pricing/runs and writes them, with their accuracy.\n"
    "With --check it writes nothing, and fails if a file differs from a fresh fit.\n";

bool rewrite(const std::string& path, const std::string& text) {
  std::ofstream file(path);
  file << text << std::flush;
  std::cout << (file ? "wrote " : "could not write ") << path << '\n';
  return file.good();
}

bool check(const std::string& path, const std::string& text) {
  const bool same = flopcost::calibrate::same_within_rounding(flopcost::calibrate::read_text(path), text);
  std::cout << path << (same ? " is current\n" : " differs from a fresh fit: run ./dev calibrate\n");
  return same;
}

}  // namespace

int main(int argc, char** argv) {
  std::set<std::string> words(argv + 1, argv + argc);
  const auto act = words.erase("--check") > 0 ? check : rewrite;
  const bool both = words.empty();
  const bool training = words.erase("training") > 0 || both;
  const bool serving = words.erase("serving") > 0 || both;
  if (!words.empty()) {
    std::cerr << kUsage;
    return 2;
  }
  try {
    Outputs outputs;
    if (training) outputs.merge(flopcost::calibrate::calibrate_training("."));
    if (serving) outputs.merge(flopcost::calibrate::calibrate_serving("."));
    bool succeeded = true;
    for (const auto& [path, text] : outputs) succeeded = act(path, text) && succeeded;
    return succeeded ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "calibrate: " << error.what() << '\n' << kUsage;
    return 1;
  }
}
