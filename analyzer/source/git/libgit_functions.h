#pragma once

#include <git2.h>
#include <git2/sys/odb_backend.h>
#if __has_include(<git2/sys/errors.h>)  // From version 1.8.
#include <git2/sys/errors.h>
#endif

#include "analyzer/base/lazy_library.h"

namespace risk::repo {

LAZY_FUNCTION(git2, git_commit_free);
LAZY_FUNCTION(git2, git_commit_lookup);
LAZY_FUNCTION(git2, git_commit_tree_id);
LAZY_FUNCTION(git2, git_config_free);
LAZY_FUNCTION(git2, git_config_get_bool);
LAZY_FUNCTION(git2, git_config_get_string);
LAZY_FUNCTION(git2, git_diff_free);
LAZY_FUNCTION(git2, git_diff_get_delta);
LAZY_FUNCTION(git2, git_diff_index_to_workdir);
LAZY_FUNCTION(git2, git_diff_num_deltas);
LAZY_FUNCTION(git2, git_error_last);
LAZY_FUNCTION(git2, git_error_set_str);
LAZY_FUNCTION(git2, git_index_entrycount);
LAZY_FUNCTION(git2, git_index_free);
LAZY_FUNCTION(git2, git_index_get_byindex);
LAZY_FUNCTION(git2, git_index_get_bypath);
LAZY_FUNCTION(git2, git_libgit2_init);
LAZY_FUNCTION(git2, git_libgit2_opts);
LAZY_FUNCTION(git2, git_libgit2_shutdown);
LAZY_FUNCTION(git2, git_merge_base);
LAZY_FUNCTION(git2, git_object_free);
LAZY_FUNCTION(git2, git_object_id);
LAZY_FUNCTION(git2, git_object_peel);
LAZY_FUNCTION(git2, git_odb_add_backend);
LAZY_FUNCTION(git2, git_odb_exists);
LAZY_FUNCTION(git2, git_odb_free);
LAZY_FUNCTION(git2, git_odb_init_backend);
LAZY_FUNCTION(git2, git_odb_object_data);
LAZY_FUNCTION(git2, git_odb_object_free);
LAZY_FUNCTION(git2, git_odb_object_size);
LAZY_FUNCTION(git2, git_odb_read);
LAZY_FUNCTION(git2, git_oid_fromstr);
LAZY_FUNCTION(git2, git_oid_tostr_s);
LAZY_FUNCTION(git2, git_reference_dwim);
LAZY_FUNCTION(git2, git_reference_free);
LAZY_FUNCTION(git2, git_reference_peel);
LAZY_FUNCTION(git2, git_remote_free);
LAZY_FUNCTION(git2, git_remote_list);
LAZY_FUNCTION(git2, git_remote_lookup);
LAZY_FUNCTION(git2, git_remote_url);
LAZY_FUNCTION(git2, git_repository_commondir);
LAZY_FUNCTION(git2, git_repository_config_snapshot);
LAZY_FUNCTION(git2, git_repository_free);
LAZY_FUNCTION(git2, git_repository_hashfile);
LAZY_FUNCTION(git2, git_repository_index);
LAZY_FUNCTION(git2, git_repository_odb);
LAZY_FUNCTION(git2, git_repository_open_ext);
LAZY_FUNCTION(git2, git_repository_path);
LAZY_FUNCTION(git2, git_repository_workdir);
LAZY_FUNCTION(git2, git_revparse_single);
LAZY_FUNCTION(git2, git_strarray_dispose);
LAZY_FUNCTION(git2, git_tree_entry_byindex);
LAZY_FUNCTION(git2, git_tree_entry_filemode);
LAZY_FUNCTION(git2, git_tree_entry_id);
LAZY_FUNCTION(git2, git_tree_entry_name);
LAZY_FUNCTION(git2, git_tree_entry_type);
LAZY_FUNCTION(git2, git_tree_entrycount);
LAZY_FUNCTION(git2, git_tree_free);
LAZY_FUNCTION(git2, git_tree_lookup);

}  // namespace risk::repo
