#include "analyzer/source/git/loose_objects.h"

#include <zlib.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <set>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"
#include "analyzer/source/git/libgit.h"

namespace risk::repo {
namespace {

namespace fs = std::filesystem;

/// The priority of libgit2's packs. As in git, a packed copy is read before a loose one.
constexpr int before_loose_objects = 2;

/// A store that holds nothing. It is asked first, and fails if the loose file is damaged.
struct LooseObjectCheck : git_odb_backend {
  std::set<fs::path> folders;
};

void add_with_alternates(const fs::path& objects, std::set<fs::path>& folders) {
  std::error_code missing;
  const fs::path folder = fs::canonical(objects, missing);
  if (missing || !folders.insert(folder).second) return;
  std::ifstream alternates(folder / "info/alternates");
  for (std::string line; std::getline(alternates, line);) {
    add_with_alternates(folder / trim(line), folders);
  }
}

bool is_damaged(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return false;
  std::array<char, 16384> input;
  std::array<Bytef, 65536> output;
  z_stream stream{};
  int status = inflateInit(&stream);
  while (status == Z_OK) {
    if (stream.avail_in == 0) {
      stream.avail_in = static_cast<uInt>(file.read(input.data(), input.size()).gcount());
      stream.next_in = reinterpret_cast<Bytef*>(input.data());
    }
    stream.next_out = output.data();
    stream.avail_out = output.size();
    status = inflate(&stream, Z_NO_FLUSH);
  }
  inflateEnd(&stream);
  return status != Z_STREAM_END;
}

std::vector<fs::path> loose_files(const fs::path& objects, const std::string& id_start) {
  const fs::path folder = objects / id_start.substr(0, 2);
  const std::string name = id_start.substr(2);
  if (id_start.size() == GIT_OID_HEXSZ) return {folder / name};
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().filename().native().starts_with(name)) files.push_back(entry.path());
  }
  return files;
}

int check_object(git_odb_backend* self, const git_oid* id, std::size_t digits = GIT_OID_HEXSZ) {
  for (const fs::path& objects : static_cast<LooseObjectCheck*>(self)->folders) {
    for (const fs::path& file : loose_files(objects, libgit::text_of(*id).substr(0, digits))) {
      if (!is_damaged(file)) continue;
      git_error_set_str(GIT_ERROR_ODB, say("{} is corrupt", file.native()).c_str());
      return GIT_ERROR;
    }
  }
  return GIT_ENOTFOUND;
}

}  // namespace

void check_loose_objects_on_read(git_repository* repository) {
  auto check = std::make_unique<LooseObjectCheck>();
  git_odb_init_backend(check.get(), GIT_ODB_BACKEND_VERSION);
  add_with_alternates(fs::path(git_repository_commondir(repository)) / "objects", check->folders);
  check->read = [](void**, std::size_t*, git_object_t*, git_odb_backend* self, const git_oid* id) {
    return check_object(self, id);
  };
  check->read_prefix = [](git_oid*, void**, std::size_t*, git_object_t*, git_odb_backend* self,
                          const git_oid* id,
                          std::size_t digits) { return check_object(self, id, digits); };
  check->free = [](git_odb_backend* self) { delete static_cast<LooseObjectCheck*>(self); };
  libgit::Owned<git_odb, git_odb_free> objects;
  if (git_repository_odb(objects.out(), repository) != 0 ||
      git_odb_add_backend(objects.get(), check.release(), before_loose_objects) != 0) {
    throw Error("cannot open the git repository: " + libgit::last_error());
  }
}

}  // namespace risk::repo
