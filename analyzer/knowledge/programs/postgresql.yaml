name: PostgreSQL
images: [postgres, postgresql, postgresql-repmgr, postgis, pgvector, timescaledb, timescaledb-ha]
role:
  is: database
  source: https://github.com/docker-library/docs/blob/HEAD/postgres/content.md
tags:
  after: pg
  oldest: "8"
  twoPartMajorsBefore: "10"
  source: https://github.com/postgres/pgweb/blob/HEAD/templates/support/versioning.html
commands:
  servers: postgres
  clients: [dump, psql, pg_basebackup]
  migrations: [pg_upgrade, pg-upgrade, pgupgrade, autoupgrade, postgres-upgrade, pg_restore]
  source: https://github.com/postgres/pgweb/blob/HEAD/templates/support/versioning.html
data:
  - images: postgres
    before: "18"
    folder: /var/lib/postgresql/data
    settings: PGDATA
    source: https://github.com/docker-library/docs/blob/HEAD/postgres/content.md
  - folder: /bitnami/postgresql/data
    settings: PGDATA
    images: [postgresql, postgresql-repmgr]
    source: https://github.com/bitnami/charts/blob/HEAD/bitnami/postgresql/values.yaml
  - folder: /var/lib/postgresql/data
    settings: PGDATA
    images: [postgis, pgvector, timescaledb, timescaledb-ha]
    source: https://github.com/docker-library/docs/blob/HEAD/postgres/content.md
steps:
  - stride: major
    most: 0
    noDowngrade: major
    refuses: true
    source: https://github.com/postgres/pgweb/blob/HEAD/templates/support/versioning.html
