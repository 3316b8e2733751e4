#pragma once

#include <doctest/doctest.h>

#include <string>

#include "analyzer/system/files.h"
#include "analyzer/yaml/documents.h"
#include "analyzer/yaml/json.h"

namespace risk {

inline Node tree_of(const std::string& yaml) { return read_document({"test.yaml", yaml}); }

inline Source test_data(const std::string& name) {
  return read_file(std::string(HELM_RISK_TESTDATA) + "/" + name);
}

inline doctest::String toString(const Node& node) { return to_json(node).c_str(); }

}  // namespace risk
