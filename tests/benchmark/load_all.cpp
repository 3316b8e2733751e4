// The benchmark's baseline: prints the seconds that yaml-cpp takes to load the files, on one
// thread.
#include <yaml-cpp/yaml.h>

#include <chrono>
#include <cstdio>

int main(int count, char** files) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::vector<YAML::Node>> loaded;
  for (int i = 1; i < count; ++i) loaded.push_back(YAML::LoadAllFromFile(files[i]));
  std::printf("%f\n",
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
