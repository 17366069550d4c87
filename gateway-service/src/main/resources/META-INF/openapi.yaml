openapi: '3.1.0'
info:
  title: Plainquery
  version: '0.1.0'
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: "Answers questions asked in plain language from a team's own database. Unknown fields in a request are refused. Numbers keep every digit, so read them with a parser that does too."
servers: [{url: /}]
security: [{bearer: []}]
tags:
  - {name: Asking, description: For every caller. A query belongs to the caller who asked it.}
  - {name: Conversations, description: For every caller. A conversation belongs to the caller who began it.}
  - {name: Connections, description: Reading follows the caller's policy. Changes are for administrators.}
  - {name: Knowledge, description: For administrators and for roles whose policy curates.}
  - {name: Access, description: 'Sign-in, keys, policies and the audit trail.'}
paths:
  /queries:
    post:
      tags: [Asking]
      operationId: ask
      summary: 'Accept a question, and return without waiting'
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody: {$ref: '#/components/requestBodies/Question'}
      responses:
        '202':
          description: Kafka has the question
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Asking]
      operationId: listQueries
      summary: "The caller's history, newest first"
      parameters:
        - {$ref: '#/components/parameters/connection'}
        - {name: session_id, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/before'}
        - {$ref: '#/components/parameters/limit'}
      responses:
        '200':
          description: One page
          content:
            application/json:
              schema:
                type: object
                properties: {queries: {type: array, items: {$ref: '#/components/schemas/PastQuery'}}, next: {type: [string, 'null']}}
        default: {$ref: '#/components/responses/Problem'}
  /queries/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Asking]
      operationId: getQuery
      summary: The answer so far
      responses:
        '200':
          description: 'The answer, whatever its status'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Asking]
      operationId: cancelQuery
      summary: Cancel a query and stop its statement; one that has ended stays as it is
      responses:
        '200':
          description: 'The answer, whatever its status'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Problem'}
  /queries/{id}/events:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Asking]
      operationId: streamQuery
      summary: 'Server-sent events, from the first step'
      description: '`progress` holds `stage` and `message`. `checkpoint` holds a Checkpoint and `pending`, false once it is decided. `answer` holds the Answer and is always last: close the stream on it. A comment is sent every ten seconds.'
      parameters: [{name: Last-Event-ID, in: header, description: Resume after this event, schema: {type: string}}]
      responses:
        '200': {description: The stream, content: {text/event-stream: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /queries/{id}/decision:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      tags: [Asking]
      operationId: decide
      summary: Decide at a checkpoint; a second decision is a 409
      responses:
        '200':
          description: 'The answer, whatever its status'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, enum: [approve, revise, reject]}
                feedback: {type: string, description: 'To revise: what to change'}
                sql_query: {type: string, description: 'To revise: the SQL to run instead'}
                checkpoint_id: {type: string, description: Refuse if the query waits at another checkpoint}
  /queries/{id}/feedback:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      tags: [Asking]
      operationId: giveFeedback
      summary: Say whether an answer was right
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [correct]
              properties: {correct: {type: boolean}, sql_query: {type: string}, comment: {type: string}}
      responses:
        '200':
          description: It applies to the next question
          content:
            application/json:
              schema:
                type: object
                properties:
                  query_id: {type: string}
                  correct: {type: boolean}
                  scope: {type: string, enum: [shared, private]}
                  remembered: {type: boolean}
        default: {$ref: '#/components/responses/Problem'}
  /queries/{id}/export:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Asking]
      operationId: export
      summary: "Run the query again under the caller's current policy, and stream all its rows"
      parameters: [{name: format, in: query, schema: {type: string, enum: [csv, xlsx], default: csv}}]
      responses:
        '200':
          description: The file. A failure half-way resets the connection
          content: {text/csv: {}, application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}
        default: {$ref: '#/components/responses/Problem'}
  /database/query:
    post:
      tags: [Asking]
      operationId: writeSql
      summary: 'Wait for the SQL, checked but not run'
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody: {$ref: '#/components/requestBodies/Question'}
      responses:
        '200':
          description: 'Answered, asked back, paused or cancelled'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default:
          description: 'A failed answer (422, 429, 502, 503, 504), or a refused request'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Answer'}}
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
  /database/query-and-execute:
    post:
      tags: [Asking]
      operationId: answer
      summary: Wait for the SQL and its rows
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody: {$ref: '#/components/requestBodies/Question'}
      responses:
        '200':
          description: 'Answered, asked back, paused or cancelled'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default:
          description: 'A failed answer (422, 429, 502, 503, 504), or a refused request'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Answer'}}
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
  /database/execute-sql:
    post:
      tags: [Asking]
      operationId: executeSql
      summary: 'Wait for the rows of sql_query, mended unless repair is false'
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody: {$ref: '#/components/requestBodies/Question'}
      responses:
        '200':
          description: 'Answered, asked back, paused or cancelled'
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default:
          description: 'A failed answer (422, 429, 502, 503, 504), or a refused request'
          content:
            application/json: {schema: {$ref: '#/components/schemas/Answer'}}
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
  /saved-questions:
    get:
      tags: [Asking]
      operationId: listSavedQuestions
      summary: The caller's saved questions
      responses:
        '200':
          description: The list
          content:
            application/json:
              schema: {type: object, properties: {saved_questions: {type: array, items: {$ref: '#/components/schemas/SavedQuestion'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Asking]
      operationId: saveQuestion
      summary: Save a question with its SQL
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SavedQuestion'}}}}
      responses:
        '201': {description: Saved, content: {application/json: {schema: {$ref: '#/components/schemas/SavedQuestion'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /saved-questions/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Asking]
      operationId: getSavedQuestion
      summary: 'A saved question, for anyone whose policy lets them run it'
      responses:
        '200': {description: The question, content: {application/json: {schema: {$ref: '#/components/schemas/SavedQuestion'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Asking]
      operationId: deleteSavedQuestion
      summary: Delete a saved question
      responses: {'204': {description: Gone}, default: {$ref: '#/components/responses/Problem'}}
  /mcp:
    post:
      tags: [Asking]
      operationId: mcp
      summary: 'The Model Context Protocol, over streamable HTTP'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: A JSON-RPC response, content: {application/json: {schema: {type: object}}}}
        '202': {description: A notification was taken}
        default: {$ref: '#/components/responses/Problem'}
  /database/conversation/history:
    get:
      tags: [Conversations]
      operationId: getHistory
      summary: The messages that are kept; also the export
      parameters: [{name: session_id, in: query, required: true, schema: {type: string}}]
      responses:
        '200': {description: The conversation, content: {application/json: {schema: {$ref: '#/components/schemas/History'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /database/conversation/import:
    post:
      tags: [Conversations]
      operationId: importConversation
      summary: Begin a conversation from an export
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/History'}}}}
      responses:
        '200':
          description: The new conversation
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string}, session_id: {type: string}, message_count: {type: integer}}}
        default: {$ref: '#/components/responses/Problem'}
  /database/conversation/clear:
    post:
      tags: [Conversations]
      operationId: clearConversation
      summary: Forget a conversation and begin another on its connection
      parameters: [{name: session_id, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: The two ids
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string}, previous_session: {type: string}, new_session: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /database/conversation/stats:
    get:
      tags: [Conversations]
      operationId: getStatistics
      summary: A conversation in figures
      parameters: [{name: session_id, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: The figures
          content:
            application/json:
              schema:
                type: object
                properties:
                  session_id: {type: string}
                  total_messages: {type: integer}
                  user_messages: {type: integer}
                  ai_messages: {type: integer}
                  token_estimate: {type: integer}
                  max_exchanges_limit: {type: integer}
                  intent_breakdown: {type: object, additionalProperties: {type: integer}}
                  memory_usage:
                    type: object
                    properties: {current_exchanges: {type: integer}, max_exchanges: {type: integer}, utilization_percent: {type: number}}
        default: {$ref: '#/components/responses/Problem'}
  /database/connect:
    post:
      tags: [Connections]
      operationId: connect
      summary: 'Connect a database, or read it afresh and keep what was learned'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/ConnectRequest'}}
          application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/ConnectRequest'}}
          multipart/form-data: {schema: {$ref: '#/components/schemas/ConnectRequest'}}
      responses:
        '200':
          description: Questions can be asked
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {type: string}
                  connection: {type: string}
                  session_id: {type: string}
                  database_info:
                    type: object
                    properties: {db_type: {type: string}, db_name: {type: string}, table_count: {type: integer}, can_write: {type: boolean}}
                  memory_config:
                    type: object
                    properties: {max_exchanges: {type: integer}, max_tokens_per_message: {type: integer}, current_messages: {type: integer}}
                  warnings: {type: array, items: {type: object, properties: {code: {type: string}, message: {type: string}}}}
                  read_only_login:
                    type: [array, 'null']
                    items: {type: string}
                    description: Statements that create a login that cannot write
                  catalog_file: {$ref: '#/components/schemas/Described'}
        default: {$ref: '#/components/responses/Problem'}
  /connections:
    get:
      tags: [Connections]
      operationId: listConnections
      summary: The connections open to the caller
      responses:
        '200':
          description: The list
          content:
            application/json:
              schema: {type: object, properties: {connections: {type: array, items: {$ref: '#/components/schemas/Connection'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: getConnection
      summary: One connection
      responses:
        '200': {description: The connection, content: {application/json: {schema: {$ref: '#/components/schemas/Connection'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Connections]
      operationId: deleteConnection
      summary: Forget a connection with its policies and lessons
      responses: {'204': {description: Gone}, default: {$ref: '#/components/responses/Problem'}}
  /connections/{name}/refresh:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    post:
      tags: [Connections]
      operationId: refreshConnection
      summary: Read the database's structure again
      responses:
        '200': {description: The connection, content: {application/json: {schema: {$ref: '#/components/schemas/Connection'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/settings:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: getSettings
      summary: A connection's settings
      responses:
        '200': {description: The settings, content: {application/json: {schema: {$ref: '#/components/schemas/Settings'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Connections]
      operationId: changeSettings
      summary: Change the settings that are sent
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Settings'}}}}
      responses:
        '200': {description: The settings, content: {application/json: {schema: {$ref: '#/components/schemas/Settings'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/catalog:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: getCatalog
      summary: The tables and columns that the caller may see
      responses:
        '200':
          description: The catalog
          content:
            application/json:
              schema:
                type: object
                properties:
                  connection: {type: string}
                  default_schema: {type: string}
                  restricted: {type: boolean}
                  tables: {type: array, items: {$ref: '#/components/schemas/Table'}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Knowledge]
      operationId: uploadCatalog
      summary: 'Take descriptions from a file of table, column and description'
      requestBody: {required: true, content: {text/csv: {}, application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
      responses:
        '200': {description: What was taken, content: {application/json: {schema: {$ref: '#/components/schemas/Described'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/descriptions:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    put:
      tags: [Knowledge]
      operationId: editDescriptions
      summary: Edit descriptions; an empty one clears
      responses:
        '200': {description: What was taken, content: {application/json: {schema: {$ref: '#/components/schemas/Described'}}}}
        default: {$ref: '#/components/responses/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                descriptions:
                  type: array
                  items:
                    type: object
                    required: [table]
                    properties: {table: {type: string}, column: {type: [string, 'null']}, description: {type: string}}
  /connections/{name}/field-mappings:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Knowledge]
      operationId: getFieldMappings
      summary: The saved mappings of JSON fields
      responses:
        '200':
          description: 'The saved mappings, and every field as it is read now'
          content: {application/json: {schema: {$ref: '#/components/schemas/FieldMappings'}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Knowledge]
      operationId: saveFieldMappings
      summary: Replace the saved mappings of JSON fields
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/FieldMappings'}}}}
      responses:
        '200':
          description: 'The saved mappings, and every field as it is read now'
          content: {application/json: {schema: {$ref: '#/components/schemas/FieldMappings'}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/search:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: search
      summary: Find columns and stored values
      parameters: [{name: q, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: Best first
          content:
            application/json:
              schema:
                type: object
                properties:
                  columns:
                    type: array
                    items:
                      type: object
                      properties:
                        table: {type: string}
                        column: {type: string}
                        type: {type: string}
                        semantic_type: {type: string}
                        description: {type: [string, 'null']}
                        statistics: {$ref: '#/components/schemas/Profile'}
                        score: {type: number}
                  values:
                    type: array
                    items:
                      type: object
                      properties:
                        table: {type: string}
                        column: {type: string}
                        value: {type: string}
                        phrase: {type: string}
                        closeness: {type: string}
                        score: {type: number}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/suggestions:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: suggest
      summary: Questions that can be answered
      responses:
        '200':
          description: The questions
          content: {application/json: {schema: {type: object, properties: {suggestions: {type: array, items: {type: string}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/join-path:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Connections]
      operationId: findJoinPath
      summary: The fewest joins that connect some tables
      parameters: [{name: table, in: query, required: true, schema: {type: array, items: {type: string}}}]
      responses:
        '200':
          description: The path
          content:
            application/json:
              schema:
                type: object
                properties:
                  tables: {type: array, items: {type: string}}
                  unreached: {type: array, items: {type: string}}
                  joins:
                    type: array
                    items:
                      type: object
                      properties:
                        from: {type: string}
                        from_columns: {type: array, items: {type: string}}
                        to: {type: string}
                        to_columns: {type: array, items: {type: string}}
                        declared: {type: boolean}
                        condition: {type: string}
        default: {$ref: '#/components/responses/Problem'}
  /model:
    get:
      tags: [Connections]
      operationId: getModel
      summary: 'Whether a model is set, and answers (administrators)'
      responses:
        '200':
          description: Its state
          content:
            application/json:
              schema:
                type: object
                properties:
                  configured: {type: boolean}
                  reachable: {type: boolean}
                  name: {type: [string, 'null']}
                  error: {$ref: '#/components/schemas/Failure'}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/knowledge:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Knowledge]
      operationId: exportKnowledge
      summary: All lessons and the glossary
      responses:
        '200':
          description: Each list by its name
          content:
            application/json: {schema: {type: object, additionalProperties: {type: array, items: {$ref: '#/components/schemas/Lesson'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Knowledge]
      operationId: restoreKnowledge
      summary: Restore an export
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, additionalProperties: {type: array, items: {$ref: '#/components/schemas/Lesson'}}}}
      responses:
        '200': {description: Restored, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/knowledge/{list}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: list, in: path, required: true, schema: {type: string, enum: [successful_solutions, failed_attempts, fix_strategies, name_corrections, table_relationships, column_mappings, dialect_learnings, glossary]}}
    post:
      tags: [Knowledge]
      operationId: addLesson
      summary: Add an entry
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Lesson'}}}}
      responses:
        '201': {description: The entry, content: {application/json: {schema: {$ref: '#/components/schemas/Lesson'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/knowledge/{list}/{id}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: list, in: path, required: true, schema: {type: string, enum: [successful_solutions, failed_attempts, fix_strategies, name_corrections, table_relationships, column_mappings, dialect_learnings, glossary]}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Knowledge]
      operationId: removeLesson
      summary: Remove an entry
      responses: {'204': {description: Gone}, default: {$ref: '#/components/responses/Problem'}}
  /connections/{name}/knowledge/{list}/{id}/accept:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: list, in: path, required: true, schema: {type: string, enum: [successful_solutions, failed_attempts, fix_strategies, name_corrections, table_relationships, column_mappings, dialect_learnings, glossary]}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Knowledge]
      operationId: acceptLesson
      summary: Accept one user's entry for everyone
      responses:
        '200': {description: The entry, content: {application/json: {schema: {$ref: '#/components/schemas/Lesson'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/review:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Knowledge]
      operationId: review
      summary: 'The questions most often wrong or declined, and entries that wait to be accepted'
      responses:
        '200':
          description: The queue
          content:
            application/json:
              schema:
                type: object
                properties:
                  pending: {type: array, items: {$ref: '#/components/schemas/Lesson'}}
                  questions:
                    type: array
                    items:
                      type: object
                      properties:
                        question: {type: string}
                        wrong: {type: integer}
                        declined: {type: integer}
                        failed: {type: integer}
                        last_asked_at: {type: string, format: date-time}
                        sql_query: {type: [string, 'null']}
                        comment: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /sign-in:
    get:
      tags: [Access]
      operationId: getSignIn
      summary: The ways to sign in; a key is always one
      security: []
      responses:
        '200':
          description: The ways
          content:
            application/json:
              schema:
                type: object
                properties:
                  required: {type: boolean}
                  oidc: {type: [object, 'null'], properties: {issuer: {type: string}, client_id: {type: string}, scopes: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /sign-in/endpoint:
    get:
      tags: [Access]
      operationId: getSignInEndpoint
      summary: Where to send a browser for an OIDC code
      security: []
      responses:
        '200':
          description: The issuer's page
          content: {application/json: {schema: {type: object, properties: {authorization_endpoint: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sign-in/token:
    post:
      tags: [Access]
      operationId: redeemCode
      summary: Trade an OIDC code and its PKCE verifier for a bearer token
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [code, code_verifier, redirect_uri]
              properties: {code: {type: string}, code_verifier: {type: string}, redirect_uri: {type: string}}
      responses:
        '200': {description: The token, content: {application/json: {schema: {type: object, properties: {token: {type: string}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /me:
    get:
      tags: [Access]
      operationId: getMe
      summary: Who is signed in
      responses:
        '200':
          description: The caller
          content:
            application/json:
              schema:
                type: object
                properties:
                  principal: {type: string}
                  name: {type: string}
                  role: {type: [string, 'null']}
                  administrator: {type: boolean}
                  acts_as: {type: array, items: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /keys:
    get:
      tags: [Access]
      operationId: listKeys
      summary: 'The keys, without their secrets'
      responses:
        '200':
          description: The list
          content:
            application/json: {schema: {type: object, properties: {keys: {type: array, items: {$ref: '#/components/schemas/Key'}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Access]
      operationId: createKey
      summary: Create a key
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Key'}}}}
      responses:
        '201':
          description: The only reply that holds its secret
          content: {application/json: {schema: {$ref: '#/components/schemas/Key'}}}
        default: {$ref: '#/components/responses/Problem'}
  /keys/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    delete:
      tags: [Access]
      operationId: revokeKey
      summary: Revoke a key at once
      responses: {'204': {description: Gone}, default: {$ref: '#/components/responses/Problem'}}
  /connections/{name}/policies:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Access]
      operationId: listPolicies
      summary: A connection's policies
      responses:
        '200':
          description: The list
          content:
            application/json: {schema: {type: object, properties: {policies: {type: array, items: {$ref: '#/components/schemas/Policy'}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /connections/{name}/policies/{role}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: role, in: path, required: true, schema: {type: string}}
    get:
      tags: [Access]
      operationId: getPolicy
      summary: What a role may see
      responses:
        '200': {description: The policy, content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Access]
      operationId: savePolicy
      summary: Check a policy against the database and save it
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}}
      responses:
        '200': {description: The policy, content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Access]
      operationId: deletePolicy
      summary: Close the connection to a role
      responses: {'204': {description: Gone}, default: {$ref: '#/components/responses/Problem'}}
  /connections/{name}/policies/{role}/preview:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: role, in: path, required: true, schema: {type: string}}
    post:
      tags: [Access]
      operationId: previewPolicy
      summary: What a role sees with some attributes
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {attributes: {$ref: '#/components/schemas/Attributes'}, tables: {type: array, items: {type: string}}}
      responses:
        '200':
          description: Its catalog and a few rows
          content:
            application/json:
              schema:
                type: object
                properties:
                  role: {type: string}
                  attributes_needed: {type: array, items: {type: string}}
                  catalog: {type: object}
                  samples:
                    type: array
                    items:
                      type: object
                      properties:
                        table: {type: string}
                        columns: {type: array, items: {type: string}}
                        data: {type: array, items: {type: object}}
                        truncated: {type: boolean}
                        error: {$ref: '#/components/schemas/Failure'}
        default: {$ref: '#/components/responses/Problem'}
  /audit:
    get:
      tags: [Access]
      operationId: audit
      summary: 'Who asked what, newest first'
      parameters:
        - {$ref: '#/components/parameters/connection'}
        - {name: user, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/before'}
        - {$ref: '#/components/parameters/limit'}
      responses:
        '200':
          description: One page
          content:
            application/json:
              schema:
                type: object
                properties: {entries: {type: array, items: {$ref: '#/components/schemas/PastQuery'}}, next: {type: [string, 'null']}}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes: {bearer: {type: http, scheme: bearer, description: An API key or an OIDC token}}
  parameters:
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: 'A repeat within a day returns the first query; with another body, a 409'
      schema: {type: string}
    connection: {name: connection, in: query, schema: {type: string}}
    before: {name: before, in: query, description: 'The `next` of the page before', schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer}}
  requestBodies: {Question: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/QueryRequest'}}}}}
  responses:
    Problem:
      description: The request was refused
      headers: {Retry-After: {description: 'Seconds to wait, with rate_limited and overloaded', schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  schemas:
    Problem:
      type: object
      required: [status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {type: string}
        detail: {type: string}
        hint: {type: [string, 'null']}
    Failure: {type: [object, 'null'], properties: {code: {type: string}, message: {type: string}, hint: {type: [string, 'null']}}}
    Attributes: {type: object, description: 'Each a text, a number, a truth value or a list of those', additionalProperties: true}
    QueryRequest:
      type: object
      properties:
        question: {type: string, maxLength: 8000}
        sql_query: {type: string, description: 'SQL to run instead of writing any, at most 100 KB'}
        session_id: {type: string, description: The conversation; without it a new one begins}
        connection: {type: string, description: "By default the conversation's, else the one connected last, else the only one"}
        instructions: {type: string, maxLength: 8000, description: Hints for this question}
        effort: {type: string, enum: [quick, thorough], default: quick}
        checkpoints: {type: array, items: {type: string, enum: [plan, sql, error]}}
        max_rows: {type: integer, minimum: 1, default: 1000, description: Lowered to the instance's limit}
        repair: {type: boolean, default: true}
        fresh: {type: boolean, default: false, description: Do not answer from memory}
        execute: {type: boolean, default: true, description: False to write and check SQL without running it}
        on_behalf_of:
          type: object
          required: [user, role]
          properties: {user: {type: string}, role: {type: string}, attributes: {$ref: '#/components/schemas/Attributes'}}
    Answer:
      type: object
      required: [query_id, session_id, connection, status]
      description: 'The fields from `columns` to `summary` are absent unless a query ran and its rows are still kept.'
      properties:
        query_id: {type: string}
        session_id: {type: string}
        connection: {type: string}
        status: {type: string, enum: [running, awaiting_decision, success, needs_clarification, failed, cancelled]}
        intent: {type: [string, 'null'], enum: [sql_query, casual_chat, general_knowledge, sarcastic_response, ambiguous, null]}
        question: {type: string}
        sql_query: {type: [string, 'null']}
        written_by: {type: [string, 'null'], enum: [model, rules, memory, user, null]}
        verified: {type: boolean}
        explanation: {type: [string, 'null']}
        tables_used: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: object, properties: {code: {type: string}, message: {type: string}}}}
        filtered_tables: {type: array, items: {type: string}, description: The tables offered to the writer}
        schema_token_size: {type: integer}
        conversation_token_estimate: {type: integer}
        columns: {type: array, items: {type: string}}
        data: {type: array, items: {type: object}}
        data_types: {type: object, additionalProperties: {type: string, enum: [scalar, array, object]}}
        row_count: {type: integer}
        truncated: {type: boolean}
        summary: {$ref: '#/components/schemas/Summary'}
        response: {type: [string, 'null'], description: The answer in words}
        choices: {type: array, items: {type: string}, description: Messages that can be sent next as they stand}
        sources: {type: array, items: {type: object, properties: {title: {type: string}, url: {type: string}}}}
        checkpoint: {$ref: '#/components/schemas/Checkpoint'}
        error: {$ref: '#/components/schemas/Failure'}
        result_expired: {type: boolean, description: The query ran but its rows are no longer kept}
        attempts: {type: array, items: {$ref: '#/components/schemas/Attempt'}}
        usage:
          type: object
          properties:
            model_calls: {type: integer}
            prompt_tokens: {type: integer}
            completion_tokens: {type: integer}
            elapsed_ms: {type: integer}
    Attempt:
      type: object
      properties:
        sql_query: {type: string}
        error: {$ref: '#/components/schemas/Failure'}
        mended_by: {type: [string, 'null'], enum: [code, model, null]}
        fixes: {type: array, items: {type: object, properties: {kind: {type: string}, written: {type: string}, corrected: {type: string}}}}
        strategy: {type: [string, 'null'], enum: [fix_directly, convert_types, skip_unreadable, rethink, null]}
        diagnosis: {type: [string, 'null']}
        confidence: {type: [number, 'null']}
    Checkpoint:
      type: [object, 'null']
      properties:
        id: {type: string}
        kind: {type: string, enum: [plan, sql, error, cost]}
        message: {type: string}
        sql_query: {type: [string, 'null']}
        actions: {type: array, items: {type: string}}
        expires_at: {type: string, format: date-time}
    Summary:
      type: [object, 'null']
      properties:
        report_title: {type: string}
        measure: {type: [string, 'null']}
        grouped_by: {type: array, items: {type: string}}
        hierarchical_data: {type: array, items: {$ref: '#/components/schemas/Group'}}
        groups_left_out: {type: integer}
        grand_total: {type: [number, 'null']}
        totals: {type: object, additionalProperties: {type: number}}
        total_records: {type: integer}
        complete: {type: boolean}
        formatted_report: {type: string}
        suggested_chart:
          type: object
          properties:
            type: {type: string, enum: [figure, line, bar, table]}
            x: {type: [string, 'null']}
            'y': {type: array, items: {type: string}}
            series: {type: [string, 'null']}
    Group:
      type: object
      properties:
        group_name: {type: string}
        group_total: {type: [number, 'null']}
        record_count: {type: integer}
        min_record: {type: [object, 'null']}
        max_record: {type: [object, 'null']}
        sub_groups: {type: array, items: {$ref: '#/components/schemas/Group'}}
        groups_left_out: {type: integer}
    PastQuery:
      type: object
      properties:
        query_id: {type: string}
        session_id: {type: string}
        connection: {type: string}
        asked_at: {type: string, format: date-time}
        question: {type: string}
        status: {type: string, enum: [running, awaiting_decision, success, needs_clarification, failed, cancelled]}
        intent: {type: [string, 'null'], enum: [sql_query, casual_chat, general_knowledge, sarcastic_response, ambiguous, null]}
        sql_query: {type: [string, 'null']}
        written_by: {type: [string, 'null'], enum: [model, rules, memory, user, null]}
        tables: {type: array, items: {type: string}}
        row_count: {type: [number, 'null']}
        error_code: {type: [string, 'null']}
        export_of: {type: [string, 'null'], description: 'In the audit trail, the query that this entry exported'}
        feedback:
          type: [object, 'null']
          properties: {correct: {type: boolean}, sql_query: {type: [string, 'null']}, comment: {type: [string, 'null']}}
        caller:
          type: object
          properties: {principal: {type: string}, name: {type: string}, user: {type: [string, 'null']}, role: {type: string}}
    SavedQuestion:
      type: object
      required: [connection, question, sql_query]
      properties:
        id: {type: string, readOnly: true}
        connection: {type: string}
        question: {type: string}
        sql_query: {type: string}
        saved_by: {type: string, readOnly: true}
        saved_at: {type: string, readOnly: true}
    History:
      type: object
      required: [messages]
      properties:
        session_id: {type: string}
        connection: {type: [string, 'null']}
        user: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        message_count: {type: integer}
        token_estimate: {type: integer}
        messages:
          type: array
          items:
            type: object
            required: [role, content]
            properties:
              role: {type: string, enum: [user, assistant]}
              content: {type: string}
              timestamp: {type: string, format: date-time}
              metadata:
                type: object
                properties:
                  intent: {type: [string, 'null'], enum: [sql_query, casual_chat, general_knowledge, sarcastic_response, ambiguous, null]}
                  tables_used: {type: array, items: {type: string}}
                  query_id: {type: [string, 'null']}
                  sql_query: {type: [string, 'null']}
    ConnectRequest:
      type: object
      required: [db_type, db_host, db_name, db_user]
      allOf: [{$ref: '#/components/schemas/Settings'}]
      properties:
        db_type: {type: string, enum: [postgres, mssql, mysql]}
        db_host: {type: string}
        db_port: {type: integer}
        db_instance: {type: string}
        db_name: {type: string}
        db_user: {type: string}
        db_password: {type: string, format: password}
        name: {type: string, description: By default db_name}
        session_id: {type: string}
        schemas: {type: array, items: {type: string}}
        tls_mode: {type: string, enum: [disable, prefer, require, verify_ca, verify_full]}
        tls_ca: {type: string, description: A certificate in PEM form}
        csv_file: {type: string, contentMediaType: text/csv, description: 'A catalog file; in JSON, its text'}
    Settings:
      type: object
      properties:
        share_with_model: {type: string, enum: [schema, samples, rows]}
        time_zone: {type: string}
        fiscal_year_start_month: {type: integer}
        first_day_of_week: {type: string}
        currency: {type: [string, 'null']}
        checkpoints: {type: array, items: {type: string, enum: [plan, sql, error]}}
        cost_threshold: {type: [number, 'null']}
        extra_functions: {type: array, items: {type: string}}
        default_filters: {type: object, additionalProperties: {type: string}}
        field_registry: {type: [string, 'null']}
    Connection:
      type: object
      description: 'The fields from `db_host` on are shown to administrators only.'
      properties:
        name: {type: string}
        db_type: {type: string}
        table_count: {type: integer}
        profiled: {type: boolean}
        curates: {type: boolean}
        db_host: {type: string}
        db_port: {type: [number, 'null']}
        db_name: {type: string}
        db_user: {type: string}
        schemas: {type: array, items: {type: string}}
        tls_mode: {type: string}
        can_write: {type: boolean}
        profiling: {type: object, properties: {tables_done: {type: integer}, tables_in_all: {type: integer}}}
        settings: {$ref: '#/components/schemas/Settings'}
    Table:
      type: object
      properties:
        name: {type: string}
        schema: {type: string}
        kind: {type: string, enum: [table, view, materialized_view, virtual]}
        description: {type: [string, 'null']}
        row_estimate: {type: [number, 'null']}
        rows_filtered: {type: boolean}
        read_from: {type: [string, 'null']}
        primary_key: {type: array, items: {type: string}}
        unique_keys: {type: array, items: {type: array, items: {type: string}}}
        foreign_keys:
          type: array
          items:
            type: object
            properties:
              columns: {type: array, items: {type: string}}
              to_table: {type: string}
              to_columns: {type: array, items: {type: string}}
              declared: {type: boolean}
        columns:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              type: {type: string}
              value_type: {type: string}
              nullable: {type: boolean}
              semantic_type: {type: string}
              masked: {type: boolean}
              enum_labels: {type: array, items: {type: string}}
              description: {type: [string, 'null']}
              profile: {$ref: '#/components/schemas/Profile'}
    Profile:
      type: [object, 'null']
      properties:
        distinct_share: {type: number}
        null_share: {type: number}
        minimum: {type: [string, 'null']}
        maximum: {type: [string, 'null']}
        common_values: {type: array, items: {type: string}}
        coverage: {type: string}
    FieldMappings:
      type: object
      properties:
        fields: {type: array, readOnly: true, items: {type: object}}
        mappings:
          type: array
          items:
            type: object
            properties:
              table: {type: [string, 'null']}
              kind: {type: [string, 'null']}
              field: {type: string}
              level: {type: [string, 'null'], enum: [document, item, null]}
              data_type: {type: [string, 'null']}
              semantic_type: {type: [string, 'null']}
              aggregation: {type: [string, 'null'], enum: [sum, group_by, none, null]}
              spelling: {type: [string, 'null']}
              description: {type: [string, 'null']}
    Described:
      type: [object, 'null']
      properties:
        described: {type: integer}
        unknown:
          type: array
          items:
            type: object
            required: [table]
            properties: {table: {type: string}, column: {type: [string, 'null']}, description: {type: string}}
    Lesson:
      type: object
      description: Each list has fields of its own. Those of a solution and of a glossary entry are shown here.
      additionalProperties: true
      properties:
        id: {type: string, readOnly: true}
        standing: {type: string, readOnly: true}
        verified: {type: boolean}
        question: {type: string}
        sql_query: {type: string}
        term: {type: string}
        meaning: {type: string}
        synonyms: {type: array, items: {type: string}}
        table: {type: [string, 'null']}
        sql: {type: [string, 'null']}
    Policy:
      type: object
      required: [tables]
      properties:
        role: {type: string, readOnly: true}
        curates: {type: boolean, default: false, description: Whether the role may edit knowledge}
        tables:
          type: object
          description: 'By table, or `schema.*`; what is not listed does not exist'
          additionalProperties:
            type: object
            properties:
              rows: {type: [string, 'null'], description: 'A condition, with `:name` for an attribute'}
              hide: {type: array, items: {type: string}}
              mask: {type: array, items: {type: string}}
    Key:
      type: object
      required: [name]
      description: 'A key has a `role`, or is a delegate that asks as the roles in `acts_as`.'
      properties:
        id: {type: string, readOnly: true}
        key: {type: string, readOnly: true}
        name: {type: string}
        role: {type: [string, 'null']}
        acts_as: {type: array, items: {type: string}}
        attributes: {$ref: '#/components/schemas/Attributes'}
        created_at: {type: string, readOnly: true}
