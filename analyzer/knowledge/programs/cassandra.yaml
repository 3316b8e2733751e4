name: Cassandra
images: [cassandra]
role:
  is: database
  source: https://github.com/docker-library/docs/blob/HEAD/cassandra/content.md
data:
  - folder: /var/lib/cassandra
    source: https://github.com/docker-library/docs/blob/HEAD/cassandra/content.md
steps:
  - stride: major
    noDowngrade: major
    refuses: true
    source: https://github.com/apache/cassandra/blob/95c8aef81c1bb741643445767e39c82da9aec7cb/src/java/org/apache/cassandra/service/StartupChecks.java
