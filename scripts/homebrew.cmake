# What a Mac needs beyond the formulas of scripts/install-packages.
execute_process(COMMAND brew --prefix OUTPUT_VARIABLE homebrew OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
# Homebrew keeps its curl out of the way of the system's.
list(PREPEND CMAKE_PREFIX_PATH ${homebrew}/opt/curl ${homebrew})
include_directories(SYSTEM ${homebrew}/include)

# dtl has no formula. This is its version 1.21, of which only the headers are used.
include(FetchContent)
FetchContent_Declare(dtl GIT_REPOSITORY https://github.com/cubicdaiya/dtl.git
  GIT_TAG 32567bb9ec704f09040fb1ed7431a3d967e3df03 SOURCE_SUBDIR headers-only)
FetchContent_MakeAvailable(dtl)
include_directories(SYSTEM ${dtl_SOURCE_DIR})
