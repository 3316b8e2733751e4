#pragma once

#include <curl/curl.h>

#include "analyzer/base/lazy_library.h"

namespace risk::forge {

LAZY_FUNCTION(curl, curl_easy_cleanup);
LAZY_FUNCTION(curl, curl_easy_getinfo);
LAZY_FUNCTION(curl, curl_easy_init);
LAZY_FUNCTION(curl, curl_easy_nextheader);
LAZY_FUNCTION(curl, curl_easy_perform);
LAZY_FUNCTION(curl, curl_easy_setopt);
LAZY_FUNCTION(curl, curl_easy_strerror);
LAZY_FUNCTION(curl, curl_free);
LAZY_FUNCTION(curl, curl_slist_append);
LAZY_FUNCTION(curl, curl_slist_free_all);
LAZY_FUNCTION(curl, curl_url);
LAZY_FUNCTION(curl, curl_url_cleanup);
LAZY_FUNCTION(curl, curl_url_get);
LAZY_FUNCTION(curl, curl_url_set);

}  // namespace risk::forge
