# The names of tzdata's zones are compiled in, as they are in the API server, so that a result does
# not depend on the machine that runs the analysis.
if(APPLE)
  # macOS has no tzdata.zi, but a file for each zone and link. Its other files are in lower case.
  file(GLOB_RECURSE zones RELATIVE /usr/share/zoneinfo/ /usr/share/zoneinfo/*)
  list(FILTER zones INCLUDE REGEX "^[A-Z]")
else()
  find_file(TZDATA tzdata.zi PATHS /usr/share/zoneinfo REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${TZDATA})
  # A zone is "Z NAME ...", and a link "L TARGET NAME".
  file(STRINGS ${TZDATA} zones REGEX "^[ZL] ")
  list(TRANSFORM zones REPLACE "^(Z|L [^ ]+) ([^ ]+).*$" "\\2")
endif()
list(JOIN zones " " zones)

set(time_zones ${PROJECT_BINARY_DIR}/generated/time_zones.cpp)
file(CONFIGURE OUTPUT ${time_zones} CONTENT [[
#include "analyzer/kube/validation/time_zones.h"

std::string_view risk::validation::time_zone_names() { return " @zones@ "; }
]] @ONLY)
