# Copy to .gitlab-ci.yml. Set the CI/CD variable AVRHIL_DEB_URL to where you keep the .deb.
# Results appear in the pipeline's Tests tab, and the report is linked from the merge request.
stages: [build, test, report]

default:
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install --yes --no-install-recommends ca-certificates curl
    - curl --fail --location --output /tmp/avrhil.deb "$AVRHIL_DEB_URL"
    - apt-get install --yes --no-install-recommends /tmp/avrhil.deb

firmware:
  stage: build
  script:
    # The job's container isolates the build, and does not let bubblewrap start.
    - avrhil build firmware -o firmware.elf --no-sandbox
  artifacts:
    paths: [firmware.elf]

scenarios:
  stage: test
  parallel: 2
  script:
    - >-
      avrhil run scenarios --firmware firmware.elf
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shard-$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: ["shard-*.json"]

report:
  stage: report
  when: always
  script:
    - avrhil merge shard-*.json --junit junit.xml --html report.html
  artifacts:
    when: always
    expose_as: avrhil report
    paths: [report.html]
    reports:
      junit: junit.xml
