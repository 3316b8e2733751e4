name: MariaDB
images: [mariadb, mariadb-galera]
role:
  is: database
  source: https://github.com/docker-library/docs/blob/HEAD/mariadb/content.md
commands:
  servers: [mariadbd, mysqld]
  clients: [dump]
  source: https://github.com/docker-library/docs/blob/HEAD/mariadb/content.md
data:
  - folder: /var/lib/mysql
    settings: datadir
    source: https://github.com/docker-library/docs/blob/HEAD/mariadb/content.md
steps:
  - noDowngrade: major
    refuses: true
    source: https://mariadb.com/docs/server/server-management/install-and-upgrade-mariadb/downgrading-between-major-versions-of-mariadb
