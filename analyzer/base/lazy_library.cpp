#include "analyzer/base/lazy_library.h"

#include <dlfcn.h>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"

namespace risk {

void* find_function(LazyLibrary library, const char* name) {
  void* const handle = dlopen(file_of(library), RTLD_LAZY | RTLD_GLOBAL);
  void* const address = handle == nullptr ? nullptr : dlsym(handle, name);
  if (address == nullptr)
    throw FatalError(say("cannot load a library that this command needs: {}", dlerror()));
  return address;
}

}  // namespace risk
